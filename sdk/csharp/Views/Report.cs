// How a request went, and what a host knows of its plugins.
using System.Collections.Generic;
using System.Linq;
using Wayside.Interop;

namespace Wayside
{
    /// <summary>It stays readable after its content is disposed, and needs no disposing.</summary>
    public sealed class Report : Content
    {
        internal Report(Record record) : base(record) { }

        /// <summary>The source as you spelt it.</summary>
        public string Name => Text("name");
        /// <summary>The source, resolved.</summary>
        public string Source => Text("source");
        public string Plugin => Text("plugin");
        public IReadOnlyList<string> Dependencies => Texts("dependencies");
        /// <summary>
        /// Empty unless the request failed because a plugin broke its contract, as by an "exception".
        /// </summary>
        public string Fault => Text("fault");
        /// <summary>Null without <see cref="CallOptions.Trace"/>.</summary>
        public Trace? Trace => Child<Trace>("trace");
        public override IReadOnlyList<Diagnostic> Diagnostics => Diagnostic.ListedIn(this);
    }

    /// <summary>The record of one request's dispatch.</summary>
    public sealed class Trace : Content
    {
        internal Trace(Record record) : base(record) { }

        public string Request => Text("request");
        public double Seconds => Value<double>("seconds");
        public IReadOnlyList<TraceStep> Steps => Children<TraceStep>("step");
        public IReadOnlyList<Trace> Calls => Children<Trace>("call");
    }

    /// <summary>What became of one candidate for a request.</summary>
    public sealed class TraceStep : Content
    {
        internal TraceStep(Record record) : base(record) { }

        public string Plugin => Text("plugin");
        public string Kind => Text("kind");
        public int Priority => Value<int>("priority");
        public string Verdict => Text("verdict");
        public string Reason => Text("reason");
        public double Seconds => Value<double>("seconds");
        public IReadOnlyList<Trace> Calls => Children<Trace>("call");
    }

    /// <summary>What a plugin's manifest says.</summary>
    public sealed class PluginInfo : Content
    {
        internal PluginInfo(Record record) : base(record) { }

        public string Id => Text("id");
        public string Version => Text("version");
        public string Description => Text("description");
        public string Manifest => Text("manifest");
        public string Library => Text("library");
        public string Author => Text("author");
        public string License => Text("license");
        public string Homepage => Text("homepage");
        public bool Enabled => Value<bool>("enabled");
        public bool Isolated => Value<bool>("isolated");
        public IReadOnlyList<Capability> Capabilities => Children<Capability>("capability");

        /// <summary>Each one's "type", "default", "help" and so on, by its name.</summary>
        public IReadOnlyDictionary<string, IReadOnlyDictionary<string, object>> Parameters =>
            Children<Content>("parameter").ToDictionary(each => each.Text("name"), ParameterRecord.Read);
    }

    public sealed class Capability : Content
    {
        internal Capability(Record record) : base(record) { }

        public string Role => Text("role");
        public string Name => Text("name");
        public IReadOnlyList<string> Kinds => Texts("kinds");
        public IReadOnlyList<string> Extensions => Texts("extensions");
        public int Priority => Value<int>("priority");
    }
}
