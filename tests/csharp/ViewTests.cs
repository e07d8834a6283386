// Any content, and the views of objects, textures, sounds, worlds, heightfields and trains.
using System;
using System.Linq;
using System.Numerics;
using static Wayside.Testing.Check;
using static Wayside.Testing.Support;

namespace Wayside.Testing
{
    internal static class ViewTests
    {
        private const string Pylons = "'type': 'pylons', 'arrays': {'name': 'Höhe', " +
            "'tags': {'scalar': 'texts', 'data': ['a', '', 'c']}, " +
            "'at': {'scalar': 'f64', 'data': [[1, 2], [3, 4]]}}, " +
            "'children': {'arm': [{'type': 'x'}, {'type': 'y'}], 'base': {'type': 'z'}, 'a': {'type': 'w'}}";

        public static void ContentOfAnUnknownTypeIsReadByName()
        {
            using Content pylons = FromJson<Content>(Pylons);
            Equal((pylons.Type, pylons.GetType(), pylons.Text("name")), ("pylons", typeof(Content), "Höhe"));
            Are(pylons.ArrayNames, "at", "name", "tags");
            Are(pylons.ChildNames, "a", "arm", "base");
            Are(pylons.Texts("tags"), "a", "", "c");
            Are(pylons.Array<double>("at"), 1, 2, 3, 4);
            Are(pylons.Array<Vec2d>("at"), new Vec2d(1, 2), new Vec2d(3, 4));
            Are(pylons.Children<Content>("arm").Select(arm => arm.Type), "x", "y");
            Equal((pylons.Child<Content>("base")!.Type, pylons.ScalarOf("at")), ("z", Scalar.F64));

            Equal((pylons.Array<int>("no").Span.Length, pylons.Text("no"), pylons.Texts("no").Count), (0, "", 0));
            Equal((pylons.Optional<int>("no"), pylons.ScalarOf("no"), pylons.Child<Content>("no")), (null, null, null));
            Equal((pylons.Children<Content>("no").Count, pylons.Placements.Count), (0, 0));
        }

        public static void AnArrayIsNeverReadAsAnotherTypeOrOutOfItsRange()
        {
            using Content pylons = FromJson<Content>(Pylons);
            Has(Throws<InvalidCastException>(() => pylons.Array<long>("at")).Message, "'at' of 'pylons' holds F64 x 2");
            Throws<InvalidCastException>(() => pylons.Array<Vec3d>("at"));
            Throws<InvalidCastException>(() => pylons.Array<byte>("name"));
            Throws<InvalidCastException>(() => pylons.Text("at"));
            ArrayView<double> at = pylons.Array<double>("at");
            var middle = new double[2];
            at.Slice(1, 2).CopyTo(middle);
            Are(middle, 2, 3);
            Throws<ArgumentOutOfRangeException>(() => at[4]);
            Throws<ArgumentOutOfRangeException>(() => at[-1]);
            Throws<ArgumentOutOfRangeException>(() => at.Slice(3, 2));
            Throws<ArgumentOutOfRangeException>(() => at.Slice(-1, 1));
            Throws<ArgumentOutOfRangeException>(() => pylons.Children<Content>("arm")[2]);
        }

        public static void SerializedContentComesBackEqual()
        {
            using Host host = MakeHost();
            using Heightfield slope = FromJson<Heightfield>(Slope);
            byte[] stored = slope.Serialize();
            Are(((Heightfield)Content.Deserialize(stored)).Heights, 0, 5, 0, 5);
            Equal(Content.Deserialize(stored, host).Digest(), slope.Digest());
            That(slope.Digest().Length == 32 && slope.Digest() != FromJson<Content>(Pylons).Digest());
            Throws<WaysideException>(() => Content.Deserialize(stored.AsSpan(0, stored.Length - 1)));
        }

        public static void AnObjectHasItsMeshAndMaterials()
        {
            using Object made = FromJson<Object>("'type': 'object', 'children': {'mesh': {'type': 'mesh', 'arrays': {" +
                "'positions': {'scalar': 'f32', 'data': [[0,0,0], [1,0,0], [0,2,0]]}, " +
                "'normals': {'scalar': 'f32', 'data': [[0,0,1], [0,0,1], [0,1,0]]}, " +
                "'uvs': {'scalar': 'f32', 'data': [[0,0], [1,0], [3,4]]}, " +
                "'light_uvs': {'scalar': 'f32', 'data': [[0,0], [1,0], [5,6]]}, " +
                "'colors': {'scalar': 'f32', 'data': [[1,1,1,1], [1,1,1,1], [1,0,0,0.5]]}, " +
                "'triangles': {'scalar': 'u32', 'data': [[2,0,1]]}, " +
                "'surfaces': {'scalar': 'u32', 'data': [[0,1,1,1]]}}}, " +
                "'material': [{'type': 'material'}, {'type': 'material', 'arrays': {'name': 'lamp', " +
                "'color': {'scalar': 'f32', 'data': [[1,0,0,1]]}, " +
                "'emissive': {'scalar': 'f32', 'data': [[0,1,0,1]]}, " +
                "'glow': {'scalar': 'f32', 'data': [[50,2]]}, 'modes': {'scalar': 'u32', 'data': [[1,2,1,1,0,7]]}}, " +
                "'children': {'texture': " + Picture("a") + ", 'night_texture': " + Picture("b") +
                ", 'light_map': " + Picture("c") + "}}]}");
            Mesh mesh = made.Mesh!;
            Equal((mesh.Positions[2], mesh.Normals[2]), (new Vector3(0, 2, 0), Vector3.UnitY));
            Equal((mesh.Uvs[2], mesh.LightUvs[2]), (new Vector2(3, 4), new Vector2(5, 6)));
            Equal(mesh.Colors[2], new Vector4(1, 0, 0, 0.5f));
            Are(mesh.Triangles.Select(each => (each.A, each.B, each.C)), (2u, 0u, 1u));
            Are(mesh.Surfaces.Select(each => (each.First, each.Count, each.Material, each.Shading)),
                (0, 1, 1, Shading.Flat));

            (Material plain, Material lamp) = (made.Materials[0], made.Materials[1]);
            Equal((plain.Color, plain.Emissive, plain.Texture, plain.Blend),
                (Vector4.One, Vector4.UnitW, null, Blend.Normal));
            Equal((lamp.Name, lamp.Color, lamp.Emissive), ("lamp", new Vector4(1, 0, 0, 1), new Vector4(0, 1, 0, 1)));
            Equal((lamp.WrapU, lamp.WrapV, lamp.Blend), (Wrap.Clamp, Wrap.Mirror, Blend.Additive));
            Equal((lamp.TwoSided, lamp.CrossFade, lamp.DrawOrder, lamp.Glow), (true, false, 7u, new Vector2(50, 2)));
            Are(new[] { lamp.Texture, lamp.NightTexture, lamp.LightMap }.Select(each => each!.Source),
                "/a", "/b", "/c");
        }

        public static void ATextureHasFramesOfItsOwnScalar()
        {
            using Texture still = TextureOf("'pixels': {'scalar': 'u8', 'data': [[1,2,3,4], [5,6,7,8]]}");
            Equal((still.Width, still.Height, still.FrameCount, still.Scalar), (2, 1, 1, Scalar.U8));
            Rgba8 second = still.Pixels<Rgba8>()[1];
            Are(new[] { second.R, second.G, second.B, second.A }, still.Pixels<byte>().Skip(4).ToArray());
            Equal<int>(second.B, 7);

            using Texture moving = TextureOf(
                "'pixels': {'scalar': 'u16', 'data': [[0,0,0,0], [0,0,0,0], [1,2,3,4], [5,6,7,65535]]}, " +
                "'plays': {'scalar': 'u32', 'data': 3}, 'durations': {'scalar': 'f32', 'data': [0.5, 2]}");
            Equal((moving.FrameCount, moving.Scalar, moving.Plays, moving.Durations[1]), (2, Scalar.U16, 3u, 2f));
            Are<ushort>(moving.Pixels<ushort>(1), 1, 2, 3, 4, 5, 6, 7, 65535);
            Throws<ArgumentOutOfRangeException>(() => moving.Pixels<ushort>(2));
            Throws<InvalidCastException>(() => moving.Pixels<Rgba8>());
        }

        public static void ASoundHasItsSamplesInterleaved()
        {
            using Host host = MakeHost();
            using Sound sound = host.Load<Sound>(new Request("a.wav") { Data = Wav(16384, -32768, 0, 8192) });
            Equal((sound.Channels, sound.Rate), (2, 8000));
            Are(sound.Samples, 0.5f, -1, 0, 0.25f);
        }

        public static void AWorldHasPlacementsThatTraversingLoads()
        {
            using Host host = MakeHost(ThreeOf("square.csv", Square));
            using World world = host.Load<World>("three.wayside.json");
            Equal((world.Title, world.Layers.Count, world.Layer<Railway>()), ("Three", 0, null));
            Are(world.Placements.Select(each => each.Role), Role.Scenery, Role.Signal, Role.Stock);
            Placement turned = world.Placements[1];
            Equal((turned.Tag, turned.Track.Position, turned.Track.Start, turned.Track.End), (7u, 50, 40, 60));
            Near(turned.Transform.Point(new Vec3d(1, 2, 3)), 1003, 2, -1);
            Equal(world.Placements.References[turned.ReferenceIndex].Source, "/square.csv");

            using Instances instances = host.Traverse(world);
            Are(instances.Placements.Transforms.Select(each => each.Origin.X), 0, 1000, 2000);
            Equal(instances.Objects.Single().Mesh!.Triangles.Count, 2);
        }

        public static void HeightsAreThoseOfThePlaneAndNotANumberOffIt()
        {
            using Heightfield slope = FromJson<Heightfield>(Slope.Replace("[[0, 0]]", "[[0, 1]]"));
            Equal((slope.Origin, slope.SeaLevel), (new Vec2d(0, 1), null));
            using GroundPoints ground = slope.GroundAt(new[] { new Vec2d(4, 7), new Vec2d(11, 1) });
            Near(ground.Positions[0], 4, 2, 7);
            Near(ground.Normals[0], -1 / Math.Sqrt(5), 2 / Math.Sqrt(5), 0);
            That(double.IsNaN(ground.Positions[1].Y));
            (Vec3d from, Vec3d east) = (new Vec3d(0, 3, 5), new Vec3d(1, 0, 0));
            using GroundPoints hits = slope.CastRay(new[] { new Ray(from, east), new Ray(from, east, 5) });
            Near(hits.Positions[0], 6, 3, 5);
            That(double.IsNaN(hits.Positions[1].X));
            Equal(slope.GroundAt(default).Positions.Count, 0);
            Fails(Status.Invalid, "not finite", () => slope.GroundAt(new[] { new Vec2d(double.NaN, 0) }));
        }

        public static void ATrainHasTheCarsOfItsFiles()
        {
            using Host host = MakeHost();
            using Consist train = host.Load<Consist>("sdk/samples/railcar/train.dat");
            Are(train.Cars.Select(car => (car.Mass, car.Motor, car.Reversed)), (32000, true, false),
                (24000, false, true));
            Car first = train.Cars[0];
            Equal((first.Length, first.Width, first.Height, first.Axles.Rear, first.Axles.Front),
                (16, 2.7, 3.6, -5.5, 5));
            Has(first.Exterior!.Source, "body.csv");
            Has(first.FrontBogie!.Source, "bogie.csv");
            Has(first.RearBogie!.Source, "bogie.csv");
            Coupler coupler = train.Couplers.Single();
            Equal((coupler.MinGap, coupler.MaxGap, train.DriverCar), (0.6, 0.6, 0));
            Has(coupler.Object!.Source, "gangway.csv");
            Near(train.DriverEye, -0.6, 2.6, -(8 - 0.9));
            Near(train.Placements[1].Transform.Origin, 0, 0, 16 + 0.6 + 8);
        }

        private static string Picture(string name) =>
            "{'type': 'reference', 'arrays': {'kind': 'texture', 'source': '/" + name + "'}}";

        private static Texture TextureOf(string arrays) => FromJson<Texture>("'type': 'texture', 'arrays': {" +
            "'width': {'scalar': 'u32', 'data': 2}, 'height': {'scalar': 'u32', 'data': 1}, " + arrays + "}");
    }
}
