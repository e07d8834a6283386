// References, placements and worlds.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Wayside.Interop;

namespace Wayside
{
    public enum Role
    {
        Scenery,
        Signal,
        /// <summary>A built-in model that is no part of the add-on.</summary>
        Stock,
    }

    /// <summary>Content that is named now, and loaded by <see cref="Host.Resolve"/> when someone needs it.</summary>
    public sealed class Reference : Content
    {
        internal Reference(Record record) : base(record) { }

        public string Kind => Text("kind");
        public string Source => Text("source");
        public string Plugin => Text("plugin");
        /// <summary>Content that was made in memory, if it wraps some.</summary>
        public Content? Content => Child<Content>("content");
    }

    /// <summary>Placements, and layers such as terrain, a railway or roads.</summary>
    public sealed class World : Content
    {
        internal World(Record record) : base(record) { }

        public string Title => Text("title");
        public IReadOnlyList<Content> Layers => Children<Content>("layer");

        /// <summary>The first layer of a class such as <see cref="Railway"/>, or null.</summary>
        public T? Layer<T>() where T : Content => Layers.OfType<T>().FirstOrDefault();

        /// <summary>The first layer of a type such as "tubes", or of a subtype of it, or null.</summary>
        public Content? Layer(string type) =>
            Layers.FirstOrDefault(layer => $"{layer.Type}/".StartsWith($"{type}/", StringComparison.Ordinal));
    }

    /// <summary>What <see cref="Host.Traverse"/> gives: every object, loaded and placed in one space.</summary>
    public sealed class Instances : Content
    {
        internal Instances(Record record) : base(record)
        {
            IReadOnlyList<Reference> references = Placements.References;
            Objects = new LazyList<Object>(references.Count, index => (Object)references[index].Content!);
        }

        /// <summary>The distinct objects, by <see cref="Placement.ReferenceIndex"/>.</summary>
        public IReadOnlyList<Object> Objects { get; }
    }

    /// <summary>One copy of something, somewhere.</summary>
    public readonly struct Placement
    {
        private readonly Placements.Link link;

        internal Placement(Placements.Link link, Transform transform, TrackRange track) =>
            (this.link, Transform, Track) = (link, transform, track);

        /// <summary>An index among <see cref="Placements.References"/>.</summary>
        public int ReferenceIndex => link.Reference;
        public Role Role => link.Role;
        /// <summary>A number that the role gives meaning to: a signal's section.</summary>
        public uint Tag => link.Tag;
        public Transform Transform { get; }
        public TrackRange Track { get; }
    }

    /// <summary>
    /// A track position, and the range from which it is seen. None unless its start is below its end.
    /// </summary>
    public readonly struct TrackRange
    {
        public double Position { get; }
        public double Start { get; }
        public double End { get; }
    }

    /// <summary>The placements of any content. Many share each reference.</summary>
    public sealed class Placements : IReadOnlyList<Placement>
    {
        private readonly ArrayView<Link> links;
        private readonly ArrayView<TrackRange> tracks;

        internal Placements(Content content)
        {
            links = content.Array<Link>("placed.link");
            tracks = content.Array<TrackRange>("placed.track");
            Transforms = content.Array<Transform>("placed.transform");
            References = content.Children<Reference>("placed");
        }

        public int Count => links.Count;
        public IReadOnlyList<Reference> References { get; }
        public ArrayView<Transform> Transforms { get; }

        public Placement this[int index] =>
            new Placement(links[index], Transforms[index], tracks.Count > 0 ? tracks[index] : default);

        public IEnumerator<Placement> GetEnumerator() =>
            Enumerable.Range(0, Count).Select(index => this[index]).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal readonly struct Link
        {
            public int Reference { get; }
            public Role Role { get; }
            public uint Tag { get; }
        }
    }
}
