// Objects, with their meshes and materials.
using System.Collections.Generic;
using System.Numerics;
using Wayside.Interop;

namespace Wayside
{
    public enum Wrap { Repeat, Clamp, Mirror }

    public enum Blend { Normal, Additive, Opaque }

    public enum Shading { Smooth, Flat }

    /// <summary>A mesh and its materials. An animated one has its rest pose here, and an Animator plays it.</summary>
    public sealed class Object : Content
    {
        internal Object(Record record) : base(record) { }

        /// <summary>Null for an object with no faces.</summary>
        public Mesh? Mesh => Child<Mesh>("mesh");
        public IReadOnlyList<Material> Materials => Children<Material>("material");
    }

    /// <summary>Vertices, and triangles over them. An array that the mesh lacks is empty.</summary>
    public sealed class Mesh : Content
    {
        internal Mesh(Record record) : base(record) { }

        public ArrayView<Vector3> Positions => Array<Vector3>("positions");
        /// <summary>Zero stands for the triangle's own.</summary>
        public ArrayView<Vector3> Normals => Array<Vector3>("normals");
        /// <summary>From the top left.</summary>
        public ArrayView<Vector2> Uvs => Array<Vector2>("uvs");
        public ArrayView<Vector2> LightUvs => Array<Vector2>("light_uvs");
        public ArrayView<Vector4> Colors => Array<Vector4>("colors");
        public ArrayView<Triangle> Triangles => Array<Triangle>("triangles");
        public ArrayView<Surface> Surfaces => Array<Surface>("surfaces");
    }

    /// <summary>A run of triangles that share a material.</summary>
    public readonly struct Surface
    {
        public int First { get; }
        public int Count { get; }
        /// <summary>An index among <see cref="Object.Materials"/>.</summary>
        public int Material { get; }
        public Shading Shading { get; }
    }

    /// <summary>How a surface looks. Colours are red, green, blue and alpha from 0 to 1, as sRGB.</summary>
    public sealed class Material : Content
    {
        internal Material(Record record) : base(record) { }

        public string Name => Text("name");
        public Vector4 Color => Optional<Vector4>("color") ?? Vector4.One;
        public Vector4 Emissive => Optional<Vector4>("emissive") ?? Vector4.UnitW;
        /// <summary>The distance at which it has half faded in, or 0 for no fading, and the exponent.</summary>
        public Vector2 Glow => Value<Vector2>("glow");
        public Reference? Texture => Child<Reference>("texture");
        public Reference? NightTexture => Child<Reference>("night_texture");
        public Reference? LightMap => Child<Reference>("light_map");
        public Wrap WrapU => (Wrap)Mode(0);
        public Wrap WrapV => (Wrap)Mode(1);
        public Blend Blend => (Blend)Mode(2);
        public bool TwoSided => Mode(3) != 0;
        /// <summary>Day and night textures mix at dusk.</summary>
        public bool CrossFade => Mode(4) != 0;
        /// <summary>Above 0 the surface is a decal, and higher orders are drawn over lower ones.</summary>
        public uint DrawOrder => Mode(5);

        private uint Mode(int index) => Array<uint>("modes") is { Count: > 0 } modes ? modes[index] : 0;
    }
}
