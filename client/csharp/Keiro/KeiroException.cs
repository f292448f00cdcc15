using System;
using System.Collections.Generic;

namespace Keiro
{
    /// <summary>A call that failed. "No path" is an answer, not one of these.</summary>
    public sealed class KeiroException : Exception
    {
        internal const string GroupKey = "keiro-group";

        public KeiroException(string code, string message, Exception cause = null)
            : base(message, cause)
        {
            Code = code;
        }

        /// <summary>Such as "not_found", "invalid_argument" or "unavailable".</summary>
        public string Code { get; }

        /// <summary>What else the server said, such as "keiro-cell" or "keiro-cut-off".</summary>
        public IDictionary<string, string> Metadata { get; } = new Dictionary<string, string>();

        /// <summary>Whether the server shed the call, which did nothing.</summary>
        public bool Overloaded => Metadata.ContainsKey("keiro-retry");

        /// <summary>
        /// Why a group is gone: "closed", "expired", "map-deleted", "profile-gone" or "lost". Null
        /// for any other error.
        /// </summary>
        public string GroupEnd => Metadata.ContainsKey(GroupKey) ? Metadata[GroupKey] : null;
    }
}
