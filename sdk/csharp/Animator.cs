// Playing animated objects.
using System;
using System.Collections.Generic;
using Wayside.Interop;
using static Wayside.Interop.Arguments;

namespace Wayside
{
    /// <summary>Gives a variable that has an index, such as one car's speed. It must not use the animator.</summary>
    public delegate double ElementReader(int copy, string variable, int index);

    /// <summary>The state of some copies of an animated object. Calls from several threads take turns.</summary>
    public sealed unsafe class Animator : IDisposable
    {
        private static readonly Callback<ReadFunction> Read = new Callback<ReadFunction>(OnRead);

        private readonly Handle handle;
        private readonly Content rig;

        /// <summary>Loads all states of an object. Copy i draws its random numbers from seed + i.</summary>
        public Animator(Host host, Object animated, int copies = 1, ulong seed = 0)
            : this(Create(host, animated, copies, seed, out IntPtr made), made) { }

        internal Animator(NativeResult created, IntPtr made)
        {
            handle = new Handle(made);
            rig = Record.Take<Content>(created);
            Variables = rig.Texts("variables");
        }

        private delegate double ReadFunction(IntPtr context, uint copy, uint variable, int index);

        /// <summary>The names of the variables that it reads.</summary>
        public IReadOnlyList<string> Variables { get; }

        /// <summary>The still objects that it can show. They are parts of the animator.</summary>
        public IReadOnlyList<Object> Objects => rig.Children<Object>("object");

        /// <summary>
        /// Moves every copy on. <paramref name="values"/> has a number for each of <see cref="Variables"/>: once for
        /// all copies, or copy after copy. Without <paramref name="element"/>, a variable's index is ignored.
        /// </summary>
        public Poses Update(double seconds, ReadOnlySpan<double> values, ElementReader? element = null)
        {
            using CallContext<Reader>? reader =
                element == null ? null : new CallContext<Reader>(new Reader(this, element));
            fixed (double* first = &First(values))
            {
                (IntPtr read, IntPtr context) = reader == null ? default : (Read.Address, reader.Address);
                NativeResult result =
                    Native.wayside_animator_update(handle, seconds, first, (ulong)values.Length, read, context);
                reader?.ThrowIfFailed(result);
                return Record.Take<Poses>(result);
            }
        }

        public void Dispose()
        {
            handle.Dispose();
            rig.Dispose();
        }

        private static NativeResult Create(Host host, Object animated, int copies, ulong seed, out IntPtr made)
        {
            using Lease lease = Required(animated, nameof(animated)).Lease();
            Handle owner = Required(host, nameof(host)).Handle;
            return Native.wayside_animator_create(owner, lease.Address, (uint)Math.Max(copies, 0), seed, out made);
        }

        [MonoPInvokeCallback(typeof(ReadFunction))]
        private static double OnRead(IntPtr context, uint copy, uint variable, int index)
        {
            CallContext<Reader> reader = CallContext<Reader>.From(context);
            try
            {
                return reader.Target.Element((int)copy, reader.Target.Animator.Variables[(int)variable], index);
            }
            catch (Exception error)
            {
                reader.Fail(error);
                return 0;
            }
        }

        private readonly struct Reader
        {
            public readonly Animator Animator;
            public readonly ElementReader Element;

            public Reader(Animator animator, ElementReader element) => (Animator, Element) = (animator, element);
        }
    }

    /// <summary>What to draw and what to hear, in the animated object's space.</summary>
    public sealed class Poses : Content
    {
        internal Poses(Record record) : base(record) { }

        public ArrayView<uint> Copies => Array<uint>("copies");
        /// <summary>Indices among <see cref="Animator.Objects"/>.</summary>
        public ArrayView<uint> Objects => Array<uint>("objects");
        public ArrayView<Transform> Transforms => Array<Transform>("transforms");
        public ArrayView<Vec2d> TextureShifts => Array<Vec2d>("texture_shifts");
        public ArrayView<double> TrackOffsets => Array<double>("track_offsets");
        public IReadOnlyList<string> TextureOverrides => Texts("texture_overrides");

        public IReadOnlyList<Reference> VoiceSounds => Children<Reference>("voice.sound");
        public ArrayView<uint> VoiceCopies => Array<uint>("voice.copies");
        /// <summary>The same from one update to the next.</summary>
        public ArrayView<uint> VoiceNumbers => Array<uint>("voice.numbers");
        public ArrayView<Vec3d> VoicePositions => Array<Vec3d>("voice.positions");
        public ArrayView<double> VoiceTrackOffsets => Array<double>("voice.track_offsets");
        public ArrayView<double> VoiceVolumes => Array<double>("voice.volumes");
        public ArrayView<double> VoicePitches => Array<double>("voice.pitches");
        public ArrayView<double> VoiceRadii => Array<double>("voice.radii");
        public ArrayView<bool> VoiceLoops => Array<bool>("voice.loops");
    }
}
