// Textures and sounds.
using System;
using Wayside.Interop;

namespace Wayside
{
    /// <summary>Red, green, blue and alpha, as sRGB with straight alpha.</summary>
    public sealed class Texture : Content
    {
        internal Texture(Record record) : base(record) { }

        public int Width => (int)Value<uint>("width");
        public int Height => (int)Value<uint>("height");
        /// <summary>Of a channel: U8, U16, or F32 from 0 to 1.</summary>
        public Scalar Scalar => ScalarOf("pixels") ?? Scalar.U8;
        public int FrameCount => Math.Max(Durations.Count, 1);
        /// <summary>Seconds for which each frame shows. Empty for a still picture.</summary>
        public ArrayView<float> Durations => Array<float>("durations");
        /// <summary>How many times the frames play. 0 is for ever.</summary>
        public uint Plays => Value<uint>("plays");

        /// <summary>
        /// One frame, in rows from the top. <typeparamref name="T"/> is the channel's own type, or a struct of four.
        /// </summary>
        public ArrayView<T> Pixels<T>(int frame = 0) where T : unmanaged
        {
            if ((uint)frame >= (uint)FrameCount) throw new ArgumentOutOfRangeException(nameof(frame));
            ArrayView<T> all = Array<T>("pixels");
            int each = all.Count / FrameCount;
            return all.Slice(frame * each, each);
        }
    }

    public sealed class Sound : Content
    {
        internal Sound(Record record) : base(record) { }

        public int Channels => (int)Value<uint>("channels");
        /// <summary>Frames in a second.</summary>
        public int Rate => (int)Value<uint>("rate");
        /// <summary>From -1 to 1, with the channels interleaved.</summary>
        public ArrayView<float> Samples => Array<float>("samples");
    }

    /// <summary>A pixel or a vertex's colour, in eight bits for each channel.</summary>
    public readonly struct Rgba8
    {
        public byte R { get; }
        public byte G { get; }
        public byte B { get; }
        public byte A { get; }
    }
}
