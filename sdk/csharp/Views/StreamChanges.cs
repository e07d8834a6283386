// What a stream's update hands over. Meshes and textures share one series of ids.
using System.Collections.Generic;
using System.Numerics;
using Wayside.Interop;

namespace Wayside
{
    public enum TextureFormat { Rgba8, Dxt1, Dxt3, Dxt5 }

    public enum Coverage { Solid, CutOut, Blended }

    /// <summary>Handle Left, Freed, Meshes, Textures and Entered in that order.</summary>
    public sealed class StreamChanges : Content
    {
        internal StreamChanges(Record record) : base(record) { }

        /// <summary>The ids of blocks that are no longer to be drawn.</summary>
        public ArrayView<uint> Left => Array<uint>("left");
        /// <summary>The ids of meshes and textures.</summary>
        public ArrayView<uint> Freed => Array<uint>("freed");
        public IReadOnlyList<StreamMesh> Meshes => Children<StreamMesh>("mesh");
        public IReadOnlyList<StreamTexture> Textures => Children<StreamTexture>("texture");
        /// <summary>Blocks to draw from now on. All their meshes have come.</summary>
        public IReadOnlyList<StreamBlock> Entered => Children<StreamBlock>("entered");
        /// <summary>Each comes once.</summary>
        public override IReadOnlyList<Diagnostic> Diagnostics => Diagnostic.ListedIn(this);
        /// <summary>How much of the budget is in use.</summary>
        public long Bytes => (long)Value<ulong>("bytes");
        public int Blocks => (int)Value<ulong>("blocks");
        /// <summary>Those in reach that the budget has no room for.</summary>
        public int BlocksLeftOut => (int)Value<ulong>("blocks_left_out");
        public int PendingMeshes => (int)Value<ulong>("pending_meshes");
        public int PendingTextures => (int)Value<ulong>("pending_textures");

        internal static uint? IdOrNull(uint id) => id == RayHits.None ? null : id;

        internal static Box BoundsOf(Content record)
        {
            ArrayView<Vec3d> corners = record.Array<Vec3d>("bounds");
            return new Box(corners[0], corners[1]);
        }
    }

    public sealed class StreamMesh : Content
    {
        internal StreamMesh(Record record) : base(record) { }

        public uint Id => Value<uint>("id");
        public bool Failed => Value<bool>("failed");
        public Box Bounds => StreamChanges.BoundsOf(this);
        public ArrayView<Vector3> Positions => Array<Vector3>("positions");
        public ArrayView<Vector3> Normals => Array<Vector3>("normals");
        public ArrayView<Vector2> Uvs => Array<Vector2>("uvs");
        public ArrayView<Vector2> LightUvs => Array<Vector2>("light_uvs");
        public ArrayView<Rgba8> Colors => Array<Rgba8>("colors");
        public ArrayView<Triangle> Triangles => Array<Triangle>("triangles");
        public IReadOnlyList<StreamBatch> Batches => Children<StreamBatch>("batch");
    }

    /// <summary>Triangles whose materials look the same. Its textures are ids.</summary>
    public sealed class StreamBatch : Content
    {
        internal StreamBatch(Record record) : base(record) { }

        public Material Material => Child<Material>("material")!;
        public uint? Texture => StreamChanges.IdOrNull(Value<uint>("texture"));
        public uint? NightTexture => StreamChanges.IdOrNull(Value<uint>("night_texture"));
        public uint? LightMap => StreamChanges.IdOrNull(Value<uint>("light_map"));
        public bool VertexAlpha => Value<bool>("vertex_alpha");
        /// <summary>They follow one another, so one call can draw them all.</summary>
        public ArrayView<StreamRun> Runs => Array<StreamRun>("runs");
        /// <summary>The centre of each run, and in W its radius.</summary>
        public ArrayView<Vector4> Spheres => Array<Vector4>("spheres");
    }

    /// <summary>One object's triangles in a batch.</summary>
    public readonly struct StreamRun
    {
        public uint Object { get; }
        public int First { get; }
        public int Count { get; }
    }

    public sealed class StreamTexture : Content
    {
        internal StreamTexture(Record record) : base(record) { }

        public uint Id => Value<uint>("id");
        /// <summary>It is one white texel, and its problem is reported.</summary>
        public bool Failed => Value<bool>("failed");
        public TextureFormat Format => Value<TextureFormat>("format");
        public Coverage Coverage => Value<Coverage>("coverage");
        public ArrayView<TextureLevel> Levels => Array<TextureLevel>("levels");
        public ArrayView<byte> Data => Array<byte>("data");
        public ArrayView<float> Durations => Array<float>("durations");
        public uint Plays => Value<uint>("plays");
    }

    /// <summary>One mipmap of one frame, and where it lies in <see cref="StreamTexture.Data"/>.</summary>
    public readonly struct TextureLevel
    {
        public long Frame { get; }
        public long Level { get; }
        public long Width { get; }
        public long Height { get; }
        public long Offset { get; }
        public long Size { get; }
    }

    public sealed class StreamBlock : Content
    {
        internal StreamBlock(Record record) : base(record) { }

        public uint Id => Value<uint>("id");
        public bool Terrain => Value<bool>("terrain");
        public Box Bounds => StreamChanges.BoundsOf(this);
        public IReadOnlyList<StreamPart> Parts => Children<StreamPart>("part");
    }

    /// <summary>
    /// One thing to draw: one mesh, or for an animated object one for each of its animator's objects.
    /// </summary>
    public sealed class StreamPart : Content
    {
        internal StreamPart(Record record) : base(record) { }

        /// <summary>Null for small objects that share a mesh, and for a tile of terrain.</summary>
        public uint? Object => StreamChanges.IdOrNull(Value<uint>("object"));
        public Transform Transform => Value<Transform>("transform");
        public bool Animated => Value<bool>("animated");
        public ArrayView<uint> Meshes => Array<uint>("meshes");
    }
}
