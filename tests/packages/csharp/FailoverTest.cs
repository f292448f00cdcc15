// What a game sees when its server is killed, and comes back on the same data folder.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Keiro;

internal sealed class FailoverTest : Test
{
    private static readonly string[] Yard = { ".....", ".###.", "....." };
    private static readonly object Wall = new { Block = new { Origin = At(2) } };

    private readonly Server server;
    private readonly KeiroClient client;

    public FailoverTest()
    {
        server = Own(new Server());
        client = Own(new KeiroClient(new Uri("http://" + server.Address)));
        Create("yard").Wait();
    }

    public async Task ARequestWaitsForTheServerAndAppliesOnceUnderItsId()
    {
        var request = new { Name = "yard", Changes = new[] { Wall }, RequestId = "wall" };
        var first = await client.CallAsync<EditMapResponse>("MapService/EditMap", request);
        server.Kill();
        var second = client.CallAsync<EditMapResponse>("MapService/EditMap", request);
        server.Start();
        Expect((await second).Map.Version, first.Map.Version);
        Expect(second.Result.Repeated && !first.Repeated, true);
    }

    public async Task ASessionStillSaysWhichGoalWon()
    {
        SessionGroup group = await client.OpenGroupAsync(new { Map = "yard" });
        var goals = new { Cells = new[] { At(4), At(1) } };
        TickResponse opened = await group.TickAsync(new Tick().OpenToAny(1, At(0), goals));
        Expect(opened.Sessions[0].Path.Goal, 1);
        server.Restart();
        Expect((await group.TickAsync(new Tick())).Sessions[0].Path.Goal, 1);
    }

    public async Task AGroupIsRestoredAsItStood()
    {
        SessionGroup group = await client.OpenGroupAsync(new { Map = "yard" });
        await group.TickAsync(new Tick().PlaceTarget(8, At(4)).PlaceTarget(9, At(3))
            .OpenToAny(1, At(0), new { Cells = new[] { At(4) } }, new { Within = 1 })
            .Follow(2, At(0), 8).Follow(3, At(0), 9).Follow(4, At(0), 8).Open(5, At(0), At(1)));
        TickResponse before = await group.TickAsync(
            new Tick().MoveStart(1, At(1)).MoveGoal(4, At(1)).Close(5).RemoveTarget(9));
        await ExpectError(group.TickAsync(new Tick().Close(1).MoveStart(5, At(0))), "not_found");
        server.Restart();
        var after = await group.TickAsync(new Tick().PlaceTarget(8, At(2)).PlaceTarget(9, At(0)));
        Expect(Trips(after.Sessions), "1:1>4=2 2:0>2=2 3:0>3=3 4:0>1=1");
        Expect(after.Sessions.All(session => session.Revision > before.Revision), true);
        Expect((await group.ReadAsync(new { Id = 3 })).Session.Revision > before.Revision, true);
        Expect(Trips((await group.TickAsync(new Tick())).Sessions), "");
        Expect(group.Reopenings, 1);
    }

    public async Task AWatchReopensItsGroupAndTellsOfACloseThatItMissed()
    {
        const ulong Id = ulong.MaxValue;
        SessionGroup group = await client.OpenGroupAsync(new { Map = "yard" });
        await group.TickAsync(new Tick().Open(Id, At(0), At(4)).Edit(Wall));
        GroupWatch watch = Own(group.Watch());
        Expect(Trips((await watch.NextAsync()).Sessions), $"{Id}:0>4=8");
        server.Restart();
        Expect(Trips((await watch.NextAsync()).Sessions), $"{Id}:0>4=8");
        server.Restart();
        await group.TickAsync(new Tick().Close(Id));
        Expect((await watch.NextAsync()).Closed.Single(), Id);
        await group.CloseAsync();
        Expect((await ExpectError(watch.NextAsync(), "not_found")).GroupEnd, "closed");
    }

    public async Task SaysWhyAGroupIsNotReopened()
    {
        Expect((await Create("match", ephemeral: true)).Map.Ephemeral, true);
        SessionGroup mapless = await client.OpenGroupAsync(new { Map = "match" });
        SessionGroup closed = await client.OpenGroupAsync(new { Map = "yard" });
        await closed.CloseAsync();
        server.Restart();
        var lost = await ExpectError(mapless.TickAsync(new Tick()), "not_found", "\"match\"");
        Expect(lost.GroupEnd, "lost");
        Expect((await ExpectError(closed.TickAsync(new Tick()), "not_found")).GroupEnd, "closed");
    }

    // A cell of the top row.
    private static Cell At(int x) => new Cell { X = x };

    // Each session's start and goal columns, and its cost.
    private static string Trips(IEnumerable<Session> sessions) => string.Join(" ",
        sessions.OrderBy(s => s.Id).Select(s => $"{s.Id}:{s.Start.X}>{s.Goal.X}={s.Path.Cost}"));

    private Task<CreateMapResponse> Create(string name, bool ephemeral = false) =>
        client.CallAsync<CreateMapResponse>(
            "MapService/CreateMap", new { name, Rows = Yard, ephemeral });
}
