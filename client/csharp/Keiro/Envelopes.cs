using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Keiro
{
    /// <summary>A stream's messages. Each follows a byte of flags and four of length.</summary>
    internal static class Envelopes
    {
        private const int EnvelopeBytes = 5;
        private const byte EndOfStream = 2;

        public static byte[] Wrap(string json)
        {
            byte[] message = Encoding.UTF8.GetBytes(json);
            byte[] length = BitConverter.GetBytes(IPAddress.HostToNetworkOrder(message.Length));
            return new byte[1].Concat(length).Concat(message).ToArray();
        }

        /// <summary>The next message's JSON. Throws the error that ends the stream.</summary>
        public static async Task<string> ReadAsync(Stream stream, CancellationToken stop)
        {
            byte[] envelope = await FillAsync(stream, EnvelopeBytes, stop).ConfigureAwait(false);
            int length = IPAddress.NetworkToHostOrder(BitConverter.ToInt32(envelope, 1));
            string json = Encoding.UTF8.GetString(
                await FillAsync(stream, length, stop).ConfigureAwait(false));
            if (envelope[0] != EndOfStream) return json;

            JObject end = JObject.Parse(json);
            JToken cause = end["error"];
            if (cause == null) throw new EndOfStreamException();
            var error = new KeiroException((string)cause["code"], (string)cause["message"]);
            foreach (var entry in (JObject)end["metadata"] ?? new JObject())
                error.Metadata[entry.Key] = (string)entry.Value.First;
            throw error;
        }

        private static async Task<byte[]> FillAsync(Stream stream, int size, CancellationToken stop)
        {
            var bytes = new byte[size];
            for (int at = 0; at < size;)
            {
                int got = await stream.ReadAsync(bytes, at, size - at, stop).ConfigureAwait(false);
                if (got == 0) throw new EndOfStreamException();
                at += got;
            }
            return bytes;
        }
    }
}
