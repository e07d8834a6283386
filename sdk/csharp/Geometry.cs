// Space is right-handed with Y up, in metres. Each struct is laid out as the C API's arrays are.
using System;

namespace Wayside
{
    public readonly struct Vec2d
    {
        public Vec2d(double x, double y) => (X, Y) = (x, y);

        public double X { get; }
        public double Y { get; }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public readonly struct Vec3d
    {
        public Vec3d(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public double X { get; }
        public double Y { get; }
        public double Z { get; }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>Where the X, Y and Z axes point, and the origin. It may mirror.</summary>
    public readonly struct Transform
    {
        public Transform(Vec3d x, Vec3d y, Vec3d z, Vec3d origin) => (X, Y, Z, Origin) = (x, y, z, origin);

        public Vec3d X { get; }
        public Vec3d Y { get; }
        public Vec3d Z { get; }
        public Vec3d Origin { get; }

        public Vec3d Point(Vec3d local) => new Vec3d(
            Origin.X + X.X * local.X + Y.X * local.Y + Z.X * local.Z,
            Origin.Y + X.Y * local.X + Y.Y * local.Y + Z.Y * local.Z,
            Origin.Z + X.Z * local.X + Y.Z * local.Y + Z.Z * local.Z);
    }

    public readonly struct Box
    {
        public Box(Vec3d min, Vec3d max) => (Min, Max) = (min, max);

        public Vec3d Min { get; }
        public Vec3d Max { get; }
    }

    public readonly struct Ray
    {
        public Ray(Vec3d origin, Vec3d direction, double reach = double.PositiveInfinity) =>
            (Origin, Direction, Reach) = (origin, direction, reach);

        public Vec3d Origin { get; }
        /// <summary>Of any length but 0.</summary>
        public Vec3d Direction { get; }
        /// <summary>How far it goes, in metres. Above 0.</summary>
        public double Reach { get; }
    }

    /// <summary>A point p is inside where <c>dot(Normal, p) + Offset</c> is at least 0.</summary>
    public readonly struct Plane
    {
        public Plane(Vec3d normal, double offset) => (Normal, Offset) = (normal, offset);

        public Vec3d Normal { get; }
        public double Offset { get; }
    }

    /// <summary>Indices of vertices. Its front is the side from which they run anticlockwise.</summary>
    public readonly struct Triangle
    {
        public uint A { get; }
        public uint B { get; }
        public uint C { get; }
    }
}
