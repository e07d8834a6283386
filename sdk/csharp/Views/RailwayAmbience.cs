// Light, fog and the distant view along a line.
using System.Numerics;
using Wayside.Interop;

namespace Wayside
{
    public sealed class Ambience : Content
    {
        private static readonly Vector4 Grey = new Vector4(0.625f, 0.625f, 0.625f, 1);

        internal Ambience(Record record) : base(record) { }

        public Vector4 AmbientLight => Optional<Vector4>("ambient_light") ?? Grey;
        public Vector4 DirectionalLight => Optional<Vector4>("directional_light") ?? Grey;
        /// <summary>The way that the light travels.</summary>
        public Vec3d LightDirection => Optional<Vec3d>("light_direction") ?? new Vec3d(0, -1, 0);
        /// <summary>Of the world's origin above the sea, in metres.</summary>
        public double Elevation => Value<double>("elevation");
        /// <summary>At the origin, in kelvins.</summary>
        public double Temperature => Optional<double>("temperature") ?? 293.15;
        /// <summary>At the origin, in pascals.</summary>
        public double Pressure => Optional<double>("pressure") ?? 101325;
        public double Gravity => Optional<double>("gravity") ?? 9.80665;
    }

    /// <summary>At distance d, its colour is mixed in by Strength * clamp((d - Start) / (End - Start), 0, 1).</summary>
    public readonly struct Fog
    {
        public double Strength { get; }
        public double Start { get; }
        public double End { get; }
        /// <summary>Red, green and blue from 0 to 1, as sRGB.</summary>
        public Vec3d Color { get; }
    }

    /// <summary>A picture on a cylinder around the camera, which shows from its track position on.</summary>
    public sealed class Background : Content
    {
        internal Background(Record record) : base(record) { }

        public double TrackPosition => Value<double>("track_position");
        public Reference? Texture => Child<Reference>("texture");
        /// <summary>In a full circle.</summary>
        public double Repeats => Optional<double>("repeats") ?? 6;
        /// <summary>Pixels are square. Otherwise the cylinder is half as high as its radius.</summary>
        public bool KeepAspect => Value<bool>("keep_aspect");
    }
}
