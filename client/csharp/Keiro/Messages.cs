// The parts of keiro.v1's replies that the client and the example read. The server leaves out a
// field that is zero or empty, so each has that as its default. Add members as you need them.

using System;
using System.Collections.Generic;

namespace Keiro
{
    /// <summary>A place or an offset in the game's own world.</summary>
    public struct Point
    {
        public double X;
        public double Y;

        public Point(double x, double y)
        {
            X = x;
            Y = y;
        }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public struct Cell
    {
        public int X;
        public int Y;
        public int Z;
    }

    /// <summary>Where a map's cells lie in the world, for calls that take only cells.</summary>
    public sealed class Frame
    {
        public Point Origin;
        public Point Column;
        public Point Row;

        /// <summary>The cell that holds a point.</summary>
        public Cell ToCell(Point point)
        {
            double x = point.X - Origin.X;
            double y = point.Y - Origin.Y;
            double area = Column.X * Row.Y - Column.Y * Row.X;
            return new Cell
            {
                X = Floor((x * Row.Y - y * Row.X) / area),
                Y = Floor((y * Column.X - x * Column.Y) / area),
            };
        }

        public Point CentreOf(Cell cell) => new Point(
            Origin.X + (cell.X + 0.5) * Column.X + (cell.Y + 0.5) * Row.X,
            Origin.Y + (cell.X + 0.5) * Column.Y + (cell.Y + 0.5) * Row.Y);

        // NaN and huge numbers are off the map.
        private static int Floor(double at) => at >= 0 && at < int.MaxValue ? (int)at : -1;
    }

    public sealed class Map
    {
        public int Width;
        public int Height;
        public ulong Version;
        public Frame Frame;
        public bool Ephemeral;
    }

    public sealed class Cells
    {
        public List<int> Xy = new List<int>();
        public List<int> Z = new List<int>();

        public int Count => Xy.Count / 2;
        public Cell this[int i] =>
            new Cell { X = Xy[2 * i], Y = Xy[2 * i + 1], Z = Z.Count == 0 ? 0 : Z[i] };
    }

    public sealed class Points
    {
        public List<double> Xy = new List<double>();

        public int Count => Xy.Count / 2;
        public Point this[int i] => new Point(Xy[2 * i], Xy[2 * i + 1]);
    }

    public sealed class Path
    {
        public string Status;
        public double Cost;
        public Cells Waypoints = new Cells();
        public Points Points = new Points();
        public int Goal;  // Which of several goals it leads to, from 0.

        public bool Found => Status == "PATH_STATUS_FOUND";
    }

    /// <summary>Of two answers about one thing, that with the higher revision is newer.</summary>
    public abstract class Revised
    {
        public ulong Revision;
    }

    public sealed class Session : Revised
    {
        public ulong Id;
        public Cell Start;
        public Cell Goal;
        public Path Path;
    }

    public sealed class CreateMapResponse
    {
        public Map Map;
        public bool Repeated;
    }

    public sealed class EditMapResponse
    {
        public Map Map;
        public bool Repeated;
    }

    public sealed class FindPathResponse
    {
        public Path Path;
    }

    public sealed class FindPathsResponse
    {
        public List<Path> Paths = new List<Path>();
    }

    public sealed class OpenGroupResponse
    {
        public string Group;
    }

    public sealed class TickResponse : Revised
    {
        public List<Session> Sessions = new List<Session>();
        public bool More;
    }

    public sealed class ReadSessionResponse
    {
        public Session Session;
    }

    public sealed class WatchGroupResponse
    {
        public List<ulong> Closed = new List<ulong>();
        public List<Session> Sessions = new List<Session>();
        public bool More;
    }
}
