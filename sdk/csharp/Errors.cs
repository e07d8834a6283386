// What goes wrong: problems that the work went on from, and the exception for when there is no result.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayside
{
    public enum Severity { Error, Warning, Note }

    public enum Status
    {
        Ok,
        Failed,
        /// <summary>No plugin takes the request.</summary>
        Declined,
        Unsupported,
        /// <summary>There is no such file, folder or plugin.</summary>
        NotFound,
        /// <summary>An argument or a parameter is wrong, or content breaks its type's rules.</summary>
        Invalid,
        /// <summary>The request is already being served further up the chain.</summary>
        Cycle,
        /// <summary>A limit or a budget would be passed.</summary>
        OverLimit,
        /// <summary>A request that is cancelled throws <see cref="OperationCanceledException"/>.</summary>
        Cancelled,
    }

    /// <summary>A problem, and where it is.</summary>
    public sealed class Diagnostic
    {
        internal Diagnostic(string message) => Message = message;

        internal Diagnostic(Content record)
        {
            Message = record.Text("message");
            Severity = (Severity)record.Value<uint>("severity");
            File = record.Text("file");
            Line = (int)record.Value<uint>("line");
            Offset = (long?)record.Optional<ulong>("offset");
            Plugin = record.Text("plugin");
        }

        public string Message { get; }
        public Severity Severity { get; }
        public string File { get; } = "";
        /// <summary>From 1. 0 for none.</summary>
        public int Line { get; }
        /// <summary>In bytes.</summary>
        public long? Offset { get; }
        public string Plugin { get; } = "";

        /// <summary>As the command line prints it.</summary>
        public override string ToString()
        {
            string place = Line > 0 ? $"{File}:{Line}" : File;
            string at = Offset == null ? "" : $"at byte {Offset}";
            string[] parts = { place, Severity.ToString().ToLowerInvariant(), at, Message };
            return string.Join(": ", parts.Where(part => part.Length > 0));
        }

        internal static Diagnostic[] ListedIn(Content record, string name = "diagnostic") =>
            record.Children<Content>(name).Select(each => new Diagnostic(each)).ToArray();
    }

    /// <summary>A request gave no result.</summary>
    public sealed class WaysideException : Exception
    {
        internal WaysideException(Status status, Diagnostic reason, Report? report) : base(reason.ToString())
        {
            (Status, Reason, Report) = (status, reason, report);
            Diagnostics = (report?.Diagnostics ?? Array.Empty<Diagnostic>()).Append(reason).ToArray();
        }

        public Status Status { get; }
        public Diagnostic Reason { get; }
        /// <summary>The problems that were met on the way, and last the reason.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
        /// <summary>Null if no request was made, as for a wrong argument.</summary>
        public Report? Report { get; }
    }
}
