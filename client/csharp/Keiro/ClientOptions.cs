using System;
using System.Security.Cryptography.X509Certificates;

namespace Keiro
{
    /// <summary>How a client reaches its server. An https address means TLS.</summary>
    public sealed class ClientOptions
    {
        /// <summary>Bounds each call with its retries. The server gives up then too.</summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromMinutes(1);

        /// <summary>
        /// How long after its first failure a call may be sent again. Zero turns off retries, and
        /// with them the reopening of lost groups and of watches.
        /// </summary>
        public TimeSpan RetryFor { get; set; } = TimeSpan.FromSeconds(15);

        public string Token { get; set; }

        /// <summary>The root authority to trust, in place of the system's.</summary>
        public X509Certificate2 Authority { get; set; }

        /// <summary>With its private key, for a server that asks its clients for one.</summary>
        public X509Certificate2 Certificate { get; set; }
    }
}
