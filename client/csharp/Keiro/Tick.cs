using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Keiro
{
    /// <summary>
    /// What happened in one game tick, under the game's own ids. Whatever the order of the calls,
    /// the parts apply in the order declared here. Each object is a message, as for CallAsync.
    /// </summary>
    public sealed class Tick
    {
        internal readonly Dictionary<ulong, Cell> Targets = new Dictionary<ulong, Cell>();
        internal readonly List<OpenSession> Opens = new List<OpenSession>();
        internal readonly Dictionary<ulong, Cell> Starts = new Dictionary<ulong, Cell>();
        internal readonly Dictionary<ulong, Cell> Goals = new Dictionary<ulong, Cell>();
        internal readonly List<ulong> Closes = new List<ulong>();
        internal readonly List<ulong> RemoveTargets = new List<ulong>();

        private readonly List<JObject> changes = new List<JObject>();
        private readonly List<JObject> keepConnected = new List<JObject>();

        /// <summary>Leaves out of the reply the units that only walked their own paths.</summary>
        public bool OmitAdvances { get; set; }

        /// <summary>For the tick's edit. By default it has a new one.</summary>
        public string RequestId { get; set; }

        public Tick Edit(object change) => Add(changes, Requests.ToJson(change));

        /// <summary>Refuses the whole tick if its edit would leave this trip no path.</summary>
        public Tick KeepConnected(object trip) => Add(keepConnected, Requests.ToJson(trip));

        /// <summary>Places or moves a target: a goal that many sessions share.</summary>
        public Tick PlaceTarget(ulong target, Cell cell) => Move(Targets, target, cell);

        /// <summary>Opens a session, or moves it. Its terms hold until it next opens.</summary>
        public Tick Open(ulong id, Cell start, Cell goal, object terms = null) =>
            Add(Opens, new OpenSession(id, start, terms) { Goal = goal });

        public Tick OpenToAny(ulong id, Cell start, object goals, object terms = null) =>
            Add(Opens, new OpenSession(id, start, terms) { Goals = Requests.ToJson(goals) });

        public Tick Follow(ulong id, Cell start, ulong target, object terms = null) =>
            Add(Opens, new OpenSession(id, start, terms) { Target = target });

        public Tick MoveStart(ulong id, Cell start) => Move(Starts, id, start);

        /// <summary>Replaces all of its goals, or the target that it followed.</summary>
        public Tick MoveGoal(ulong id, Cell goal) => Move(Goals, id, goal);

        public Tick Close(ulong id) => Add(Closes, id);

        /// <summary>Its followers keep their last goal.</summary>
        public Tick RemoveTarget(ulong target) => Add(RemoveTargets, target);

        /// <summary>A new request, less its group and revision.</summary>
        internal JObject ToRequest() => Requests.ToJson(new
        {
            changes,
            keepConnected,
            Targets = Pack(Targets),
            Opens,
            Starts = Pack(Starts),
            Goals = Pack(Goals),
            Closes,
            RemoveTargets,
            OmitAdvances,
            RequestId,
        });

        private static object Pack(Dictionary<ulong, Cell> moves) => moves.Count == 0 ? null : new
        {
            Ids = moves.Keys,
            Cells = new
            {
                Xy = moves.Values.SelectMany(cell => new[] { cell.X, cell.Y }),
                Z = moves.Values.Select(cell => cell.Z),
            },
        };

        private Tick Add<T>(List<T> part, T item)
        {
            part.Add(item);
            return this;
        }

        private Tick Move(Dictionary<ulong, Cell> part, ulong id, Cell cell)
        {
            part[id] = cell;
            return this;
        }
    }

    /// <summary>Has one of Goal, Goals and Target.</summary>
    internal struct OpenSession
    {
        public ulong Id;
        public Cell Start;
        public Cell? Goal;
        public JObject Goals;
        public ulong? Target;
        public JObject Terms;

        public OpenSession(ulong id, Cell start, object terms) : this()
        {
            Id = id;
            Start = start;
            Terms = Requests.ToJson(terms);
        }
    }
}
