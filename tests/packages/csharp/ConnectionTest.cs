// What the client sends, and does about failures, seen from a scripted server.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading.Tasks;
using Keiro;
using Newtonsoft.Json.Linq;

internal sealed class ConnectionTest : Test
{
    private const string Group = "run.secret.eWFyZA";  // On the map "yard".
    private const string Json = "\r\nContent-Type: application/json\r\n\r\n";
    private const string Done = "200 OK" + Json + "{}";
    private const string NoReplica = "503 Service Unavailable\r\n\r\n";
    private const string Exhausted = Json + "{\"code\": \"resource_exhausted\", \"message\": \"\"}";

    private readonly List<JObject> requests = new List<JObject>();
    private readonly List<string> maps = new List<string>();

    public async Task RepeatsAChangeUnderOneIdOfItsOwn()
    {
        KeiroClient client = Script(NoReplica, Done, NoReplica, Done);
        await client.CallAsync<object>("MapService/ForkMap", new { Name = "a", new_name = "yard" });
        await client.CallAsync<object>(
            "SessionService/Tick", new { Group, Changes = new[] { new { } }, SinceRevision = 0 });
        List<string> ids = requests.Select(request => (string)request["requestId"]).ToList();
        Expect(string.Join(" ", ids.Select(id => ids.IndexOf(id))), "0 0 2 2");
        Expect(ids.Contains(null), false);
        Expect(string.Join(" ", maps), "yard yard yard yard");
    }

    public Task NeverRepeatsATickWhoseLostReplyWouldLoseNews() => ExpectError(
        Script(NoReplica, Done).CallAsync<object>("SessionService/Tick", new { Group }),
        "unavailable");

    public async Task GivesAMazeAnIdToo()
    {
        KeiroClient client = Script(Done, Done);
        foreach (string method in new[] { "MazeService/GenerateMaze", "MazeService/OrderMaze" })
            await client.CallAsync<object>(method, new { Name = "yard" });
        Expect(requests.Count(request => request["requestId"] != null), 2);
    }

    public Task NeverRepeatsAStepThatMayHaveBeenPlayed() => ExpectError(
        Script(NoReplica, Done).CallAsync<object>("PursuitService/StepGame", new { Game = Group }),
        "unavailable");

    public async Task RoutesWhatWasOpenedAsItRoutedTheOpening()
    {
        KeiroClient client = Script(Enumerable.Repeat(Done, 9).ToArray());
        Func<string, object, Task> call =
            (method, request) => client.CallAsync<object>(method, request);
        await call("SessionService/CloseGroup", new { Group });
        await call("PursuitService/OpenPursuit", new { Map = "yard" });
        await call("PursuitService/TickPursuit", new { Pursuit = Group });
        await call("PursuitService/OpenGame", new { Setup = new { Map = "yard" } });
        await call("PursuitService/StepGame", new { Game = Group });
        await call("PursuitService/OpenGame", new { });
        await call("PursuitService/StepGame", new { Game = "run.secret." });
        await call("MazeService/OpenExplorer", new { });
        await call("MazeService/StepExplorer", new { Explorer = "run.secret." });
        Expect(string.Join(" ", maps.Select(map => map ?? "-")), "yard yard yard yard yard - - - -");
    }

    public async Task RoutesManyTriesByTheFirst()
    {
        KeiroClient client = Script(Done, Done);
        var tries = new[] { new { Name = "yard" }, new { Name = "fen" } };
        await client.CallAsync<object>("MapService/TryEdits", new { Tries = tries });
        await client.CallAsync<object>("MapService/TryEdits", new { Tries = new object[0] });
        Expect(string.Join(" ", maps.Select(map => map ?? "-")), "yard -");
    }

    public async Task RetriesAShedCallButNotOneOverALimit()
    {
        KeiroClient client = Script("429 Full" + Exhausted,
            "429 Shed\r\nTrailer-Keiro-Retry: overloaded" + Exhausted, Done);
        Func<Task> list = () => client.CallAsync<object>("MapService/ListMaps", new { });
        await ExpectError(list(), "resource_exhausted");
        await list();
        Expect(requests.Count, 3);
    }

    public async Task EscapesTheMapsName()
    {
        var request = new { Subject = new { Map = "caféa \"1\"" } };
        await Script(Done).CallAsync<object>("SurveyService/FindCosts", request);
        Expect(maps.Single(), @"caf\xc3\xa9\x61 \""1\""");
    }

    public Task GivesUpOnASilentServer() => ExpectError(
        Own(new KeiroClient(Listen(), TimeSpan.FromMilliseconds(50)))
            .CallAsync<object>("MapService/ListMaps", new { }),
        "deadline_exceeded", "did not answer in time");

    private KeiroClient Script(params string[] replies) => Own(new KeiroClient(Listen(replies)));

    // Answers each call with the next reply, or never if there is none.
    private Uri Listen(params string[] replies)
    {
        var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        Own(listener.Server);
        Task.Run(() =>
        {
            foreach (string reply in replies)
            {
                using (TcpClient caller = listener.AcceptTcpClient())
                    Answer(caller.GetStream(), reply);
            }
        });
        return new Uri($"http://{listener.LocalEndpoint}");
    }

    private void Answer(Stream stream, string reply)
    {
        var reader = new StreamReader(stream, Encoding.ASCII);  // One character a byte.
        var headers = new WebHeaderCollection();
        reader.ReadLine();
        for (string line; (line = reader.ReadLine()) != "";) headers.Add(line);
        var body = new char[int.Parse(headers["Content-Length"])];
        reader.ReadBlock(body, 0, body.Length);
        requests.Add(JObject.Parse(new string(body)));
        maps.Add(headers["keiro-map"]);
        using (var writer = new StreamWriter(stream)) writer.Write("HTTP/1.0 " + reply);
    }
}
