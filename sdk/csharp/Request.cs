// What a host is asked for, and how.
using System;
using System.Collections.Generic;
using Wayside.Interop;

namespace Wayside
{
    /// <summary>What to load, generate or export. A string converts to one.</summary>
    public sealed class Request
    {
        public Request(string name) => Name = Arguments.Required(name, nameof(name));

        /// <summary>The path to load or to export to, or the name of a generator or a session.</summary>
        public string Name { get; }

        /// <summary>
        /// The kind to load, such as "texture". By default it follows from the class that is asked for.
        /// </summary>
        public string? Kind { get; set; }

        /// <summary>The id of the only plugin to ask.</summary>
        public string? Plugin { get; set; }

        /// <summary>Bytes to load in place of the file.</summary>
        public byte[]? Data { get; set; }

        /// <summary>
        /// Each is a bool, a number, a string, content, or a list of strings, numbers or rows of numbers. One that is
        /// null is left out.
        /// </summary>
        public Dictionary<string, object?> Parameters { get; private set; } = new Dictionary<string, object?>();

        /// <summary>A parameter that no plugin declares is no error.</summary>
        public bool Hints { get; set; }

        public static implicit operator Request(string name) => new Request(name);

        /// <summary>For a task, so that the caller may change the request for the next one.</summary>
        internal static Request Snapshot(Request request)
        {
            var copy = (Request)Arguments.Required(request, nameof(request)).MemberwiseClone();
            copy.Parameters = new Dictionary<string, object?>(request.Parameters);
            return copy;
        }
    }

    public sealed class CallOptions
    {
        /// <summary>
        /// Called from any thread, one at a time. If it throws, the request is cancelled and throws that exception.
        /// </summary>
        public IProgress<ProgressUpdate>? Progress { get; set; }

        /// <summary>If false, the request and those under it neither use nor fill the cache.</summary>
        public bool Cache { get; set; } = true;

        /// <summary>The report records every decision.</summary>
        public bool Trace { get; set; }
    }

    public readonly struct ProgressUpdate
    {
        public ProgressUpdate(double fraction, string stage) => (Fraction, Stage) = (fraction, stage);

        /// <summary>From 0 to 1.</summary>
        public double Fraction { get; }
        public string Stage { get; }
    }
}
