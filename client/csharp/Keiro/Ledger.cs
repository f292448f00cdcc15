using System.Collections.Generic;
using Newtonsoft.Json;

namespace Keiro
{
    /// <summary>What a game has told a group, kept so that it can be told to another.</summary>
    internal sealed class Ledger
    {
        // A page is at most 16,384 entries, which plan well within a deadline, or about 1 MiB.
        private const int PageBytes = 1 << 20;
        private const int LeastEntryBytes = 64;

        private readonly Dictionary<ulong, Place> targets = new Dictionary<ulong, Place>();
        private readonly Dictionary<ulong, Trip> trips = new Dictionary<ulong, Trip>();

        /// <summary>Does to the ledger what a tick that succeeded did to the group.</summary>
        public void Record(Tick tick)
        {
            foreach (var move in tick.Targets)
            {
                if (!targets.ContainsKey(move.Key))
                    targets[move.Key] = new Place { IsTarget = true };
                targets[move.Key].Cell = move.Value;
            }
            foreach (OpenSession open in tick.Opens)
            {
                Place goal = null;
                // Following a target that someone else placed cannot be restored.
                if (open.Target == null || targets.TryGetValue(open.Target.Value, out goal))
                    trips[open.Id] = new Trip { Open = open, Goal = goal };
                else
                    trips.Remove(open.Id);
            }
            Trip trip;
            foreach (var move in tick.Starts)
            {
                if (trips.TryGetValue(move.Key, out trip)) trip.Open.Start = move.Value;
            }
            foreach (var move in tick.Goals)
            {
                if (trips.TryGetValue(move.Key, out trip))
                    trip.Goal = new Place { Cell = move.Value };
            }
            foreach (ulong id in tick.Closes) trips.Remove(id);
            foreach (ulong id in tick.RemoveTargets)
            {
                if (targets.ContainsKey(id)) targets[id].IsTarget = false;
                targets.Remove(id);
            }
        }

        /// <summary>The ticks that bring an empty group to this state.</summary>
        public List<Tick> Replay()
        {
            var pages = new Pages();
            foreach (var target in targets)
                pages.WithRoomFor(0).PlaceTarget(target.Key, target.Value.Cell);
            foreach (Trip trip in trips.Values)
            {
                OpenSession open = trip.Open;
                Place goal = trip.Goal;
                if (goal?.IsTarget == false)
                    open = new OpenSession(open.Id, open.Start, open.Terms) { Goal = goal.Cell };
                pages.WithRoomFor(JsonConvert.SerializeObject(open).Length).Opens.Add(open);
            }
            return pages.Ticks;
        }

        /// <summary>A target, or a goal. A removed target stays as its followers' goal.</summary>
        private sealed class Place
        {
            public Cell Cell;
            public bool IsTarget;
        }

        private sealed class Trip
        {
            public OpenSession Open;  // With its latest start.
            public Place Goal;  // Null while it is the one that it was opened with.
        }

        private sealed class Pages
        {
            public readonly List<Tick> Ticks = new List<Tick>();
            private int room;

            public Tick WithRoomFor(int bytes)
            {
                bytes += LeastEntryBytes;
                if (bytes > room)
                {
                    Ticks.Add(new Tick());
                    room = PageBytes;
                }
                room -= bytes;
                return Ticks[Ticks.Count - 1];
            }
        }
    }
}
