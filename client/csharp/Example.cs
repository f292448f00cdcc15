// A game server in small: it loads a level, asks for paths in its own coordinates, and walks a
// guard round a gate that shuts in front of it.

using System;
using System.Linq;
using System.Threading.Tasks;
using Keiro;

internal static class Example
{
    private const string Level = "csharp-yard";
    private const ulong Guard = 1;

    private static readonly Point Post = new Point(-7, 3);
    private static readonly Point Well = new Point(5, 3);

    private static int Main(string[] args)
    {
        var address = new Uri(args.Length > 0 ? args[0] : "http://127.0.0.1:7411");
        string token = Environment.GetEnvironmentVariable("KEIRO_TOKEN");
        using (var keiro = new KeiroClient(address, new ClientOptions { Token = token }))
        {
            try
            {
                PlayAsync(keiro).GetAwaiter().GetResult();  // In an engine, await it instead.
                return 0;
            }
            catch (KeiroException error)
            {
                Console.Error.WriteLine($"{error.Code}: {error.Message}");
                return 1;
            }
        }
    }

    private static async Task PlayAsync(KeiroClient keiro)
    {
        Map map = await LoadAsync(keiro);
        try
        {
            await FindPathsAsync(keiro);
            await PatrolAsync(keiro, map.Frame);
            await ShowAnErrorAsync(keiro);
        }
        finally
        {
            await keiro.CallAsync<object>("MapService/DeleteMap", new { Name = Level });
        }
    }

    private static async Task<Map> LoadAsync(KeiroClient keiro)
    {
        var created = await keiro.CallAsync<CreateMapResponse>("MapService/CreateMap", new
        {
            Name = Level,
            Ephemeral = true,  // For one match, so its edits wait for no disk.
            Rows = new[]
            {
                ".......",
                "...#...",
                "...#...",
                ".......",
            },
            // Cells of 2 by 2 units, and y points up.
            Frame = new Frame
            {
                Origin = new Point(-8, 4),
                Column = new Point(2, 0),
                Row = new Point(0, -2),
            },
        });
        Console.WriteLine($"loaded {created.Map.Width}x{created.Map.Height}");
        return created.Map;
    }

    private static async Task FindPathsAsync(KeiroClient keiro)
    {
        var one = await keiro.CallAsync<FindPathResponse>("PathService/FindPath", new
        {
            Map = Level,
            StartPoint = Post,
            GoalPoints = new[] { Well },
        });
        Points points = one.Path.Points;
        var waypoints = Enumerable.Range(0, points.Count).Select(i => points[i]);
        Console.WriteLine(string.Join(" ", waypoints));

        // A call costs far more than a search, so ask for a whole tick's paths at once.
        var many = await keiro.CallAsync<FindPathsResponse>("PathService/FindPaths", new
        {
            Map = Level,
            StartPoints = new { Xy = new[] { Post.X, Post.Y, -1, 1, double.NaN, 0 } },
            GoalPoints = new { Xy = new[] { Well.X, Well.Y } },
            AnyGoal = true,
        });
        Console.WriteLine(string.Join(" ", many.Paths.Select(path => path.Status)));
    }

    // A session keeps the guard's path shortest while it moves and the map changes.
    private static async Task PatrolAsync(KeiroClient keiro, Frame frame)
    {
        SessionGroup guards = await keiro.OpenGroupAsync(new { Map = Level });
        Cell at = frame.ToCell(Post);
        TickResponse news = await guards.TickAsync(new Tick().Open(Guard, at, frame.ToCell(Well)));
        var gate = new { Id = "gate", Area = new { Origin = frame.ToCell(new Point(-1, 3)) } };

        Path path = news.Sessions.Single().Path;
        for (int tick = 1; path.Found && path.Waypoints.Count > 1; tick++)
        {
            Cell turn = path.Waypoints[1];
            at.X += Math.Sign(turn.X - at.X);
            at.Y += Math.Sign(turn.Y - at.Y);
            Tick events = new Tick().MoveStart(Guard, at);
            if (tick == 2) events.Edit(new { PutObstacle = gate });
            news = await guards.TickAsync(events);
            foreach (Session session in news.Sessions) path = session.Path;
            Console.WriteLine(FormattableString.Invariant($"tick {tick}: {path.Cost:0.0} to go"));
        }
        Console.WriteLine($"the guard is at {frame.CentreOf(at)}");
        await guards.CloseAsync();
    }

    private static async Task ShowAnErrorAsync(KeiroClient keiro)
    {
        try
        {
            await keiro.CallAsync<CreateMapResponse>(
                "MapService/CreateMap", new { Name = "csharp-bog", Rows = new[] { "..~" } });
        }
        catch (KeiroException error) when (error.Code == "invalid_argument")
        {
            Console.WriteLine($"refused at {error.Metadata["keiro-cell"]}: {error.Message}");
        }
    }
}
