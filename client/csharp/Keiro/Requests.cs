using System;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;

namespace Keiro
{
    /// <summary>A request's JSON, and what it says of its call: its map and its id.</summary>
    internal static class Requests
    {
        public const string TickMethod = "SessionService/Tick";

        private const int MaxNameBytes = 128;

        private static readonly JsonSerializerSettings Json = new JsonSerializerSettings
        {
            ContractResolver = new CamelCasePropertyNamesContractResolver(),
            NullValueHandling = NullValueHandling.Ignore,
            Converters = { new UnsignedAsText() },
        };

        /// <summary>A copy, which later changes to the message do not reach.</summary>
        public static JObject ToJson(object message) =>
            message == null ? null : JObject.FromObject(message, JsonSerializer.Create(Json));

        // The time, which makes it quick to store, and then random bits.
        public static string NewId() => $"{DateTime.UtcNow.Ticks:x16}{Guid.NewGuid():N}";

        /// <summary>Gives a request an id, if it changes a map and has none.</summary>
        public static void AddId(string method, JObject request)
        {
            bool changesAMap = method == TickMethod
                ? Field(request, "changes")?.HasValues == true
                : Regex.IsMatch(method, "/((Create|Edit|Fork|Delete)Map|(Generate|Order)Maze)$");
            if (!changesAMap || Text(request, "requestId") != null) return;
            Field(request, "requestId")?.Parent.Remove();
            request["requestId"] = NewId();
        }

        /// <summary>Whether sending it again, after its reply was lost, loses nothing.</summary>
        public static bool IsRepeatable(string method, JObject request) =>
            method == TickMethod
                ? Field(request, "sinceRevision") != null
                : method != "PursuitService/StepGame";

        /// <summary>
        /// The name of a request's map, by which a proxy routes, escaped byte for byte as the other
        /// clients do. Empty if it names none, and all such share a replica.
        /// </summary>
        public static string Routing(JObject request)
        {
            string bytes = string.Concat(MapOf(request).Take(MaxNameBytes).Select(b => (char)b));
            // Quotes are escaped as in C, and so is a hex digit that would run on from an escape.
            return Regex.Replace(bytes, @"([""'\\])|[^ -~][0-9A-Fa-f]*", run =>
                run.Groups[1].Success
                    ? "\\" + run.Value
                    : string.Concat(run.Value.Select(c => $"\\x{(int)c:x2}")));
        }

        private static byte[] MapOf(JObject request)
        {
            string id = Text(request, "group") ?? Text(request, "pursuit") ?? Text(request, "game");
            if (id != null) return MapOfId(id);
            var firstTry = (Field(request, "tries") as JArray)?.First as JObject;
            if (firstTry != null) return MapOf(firstTry);
            JObject subject =
                (Field(request, "subject") ?? Field(request, "setup")) as JObject ?? request;
            return Encoding.UTF8.GetBytes(
                Text(subject, "map") ?? Text(request, "newName") ?? Text(request, "name") ?? "");
        }

        // An id ends with the name, in unpadded URL-safe base64. The server refuses any other.
        private static byte[] MapOfId(string id)
        {
            string name = Regex.Match(id, @"(?<=\.)([A-Za-z0-9_-]{4})*([A-Za-z0-9_-]{2,3})?\z")
                .Value.Replace('-', '+').Replace('_', '/');
            return Convert.FromBase64String(name.PadRight((name.Length + 3) / 4 * 4, '='));
        }

        // The server takes a field's name in snake_case too.
        private static JToken Field(JObject message, string name) =>
            message.Properties().FirstOrDefault(field => name.Equals(
                field.Name.Replace("_", ""), StringComparison.OrdinalIgnoreCase))?.Value;

        private static string Text(JObject message, string name)
        {
            var text = (Field(message, name) as JValue)?.Value as string;
            return text == "" ? null : text;
        }

        /// <summary>As protobuf's JSON has it. Json.NET 6 cannot write one above 2^63.</summary>
        private sealed class UnsignedAsText : JsonConverter
        {
            public override bool CanConvert(Type type) =>
                type == typeof(ulong) || type == typeof(ulong?);

            public override void WriteJson(JsonWriter writer, object value, JsonSerializer _) =>
                writer.WriteValue(value.ToString());

            public override object ReadJson(
                JsonReader reader, Type type, object existing, JsonSerializer serializer) =>
                Convert.ToUInt64(reader.Value);
        }
    }
}
