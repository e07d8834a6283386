using System;
using System.Runtime.InteropServices;

namespace Wayside.Interop
{
    /// <summary>The functions of <c>wayside/c/embed.h</c>. A name in bytes is UTF-8 and ends in a zero.</summary>
    internal static unsafe class Native
    {
        public const string Library = "libwayside";

        [DllImport(Library)] public static extern IntPtr wayside_version();
        [DllImport(Library)] public static extern Status wayside_release(NativeResult result);
        [DllImport(Library)] public static extern void wayside_destroy(IntPtr handle);
        [DllImport(Library)] public static extern NativeArray* wayside_find_array(IntPtr content, byte[] name);
        [DllImport(Library)] public static extern IntPtr wayside_find_child(IntPtr content, byte[] name, ulong index);
        [DllImport(Library)] public static extern NativeResult wayside_seal(IntPtr host, in NativeRecord draft);
        [DllImport(Library)] public static extern NativeResult wayside_digest(IntPtr content);
        [DllImport(Library)] public static extern NativeResult wayside_serialize(IntPtr content);
        [DllImport(Library)]
        public static extern NativeResult wayside_deserialize(IntPtr host, byte* bytes, ulong size);

        [DllImport(Library)]
        public static extern NativeResult wayside_host_create(in NativeHostOptions options, out IntPtr host);
        [DllImport(Library)] public static extern NativeResult wayside_host_info(Handle host);
        [DllImport(Library)] public static extern NativeResult wayside_host_configure(Handle host, IntPtr settings);
        [DllImport(Library)] public static extern NativeResult wayside_host_poll_changes(Handle host);
        [DllImport(Library)]
        public static extern NativeResult wayside_host_probe(Handle host, IntPtr request, IntPtr options);
        [DllImport(Library)]
        public static extern NativeResult wayside_host_describe(Handle host, IntPtr request, IntPtr options);
        [DllImport(Library)]
        public static extern NativeResult wayside_host_load(Handle host, IntPtr request, IntPtr options);
        [DllImport(Library)]
        public static extern NativeResult wayside_host_generate(Handle host, IntPtr request, IntPtr options);
        [DllImport(Library)]
        public static extern NativeResult wayside_host_encode(Handle host, IntPtr request, IntPtr options);
        [DllImport(Library)]
        public static extern NativeResult wayside_host_save(Handle host, IntPtr request, IntPtr options);
        [DllImport(Library)]
        public static extern NativeResult wayside_host_register_content(Handle host, IntPtr request);
        [DllImport(Library)]
        public static extern NativeResult wayside_host_resolve(Handle host, IntPtr reference, IntPtr options);
        [DllImport(Library)]
        public static extern NativeResult wayside_host_traverse(Handle host, IntPtr content, IntPtr options);
        [DllImport(Library)] public static extern NativeResult wayside_host_find(Handle host, NativeString path);
        [DllImport(Library)]
        public static extern NativeResult wayside_host_read(Handle host, NativeString path, ulong offset, ulong size);
        [DllImport(Library)] public static extern NativeResult wayside_host_list(Handle host, NativeString path);
        [DllImport(Library)]
        public static extern NativeResult wayside_host_open_session(
            Handle host, IntPtr request, IntPtr options, out IntPtr session);
        [DllImport(Library)]
        public static extern NativeResult wayside_session_query(Handle session, IntPtr query, IntPtr options);
        [DllImport(Library)] public static extern NativeResult wayside_cancellation_create(out IntPtr cancellation);
        [DllImport(Library)] public static extern NativeResult wayside_cancel(Handle cancellation);

        [DllImport(Library)]
        public static extern NativeResult wayside_railway_points(
            IntPtr railway, uint rail, double* positions, ulong count);
        [DllImport(Library)]
        public static extern NativeResult wayside_railway_conditions(IntPtr railway, double* positions, ulong count);
        [DllImport(Library)]
        public static extern NativeResult wayside_railway_aspects(IntPtr railway, uint* blocked, ulong count);
        [DllImport(Library)]
        public static extern NativeResult wayside_heightfield_ground_at(IntPtr heightfield, Vec2d* places, ulong count);
        [DllImport(Library)]
        public static extern NativeResult wayside_heightfield_cast_ray(IntPtr heightfield, Ray* rays, ulong count);

        [DllImport(Library)]
        public static extern NativeResult wayside_scene_create(IntPtr instances, IntPtr settings, out IntPtr scene);
        [DllImport(Library)]
        public static extern NativeResult wayside_scene_set_viewing_distance(Handle scene, double metres);
        [DllImport(Library)] public static extern NativeResult wayside_scene_add(Handle scene, Box* boxes, ulong count);
        [DllImport(Library)]
        public static extern NativeResult wayside_scene_move(Handle scene, uint* objects, Box* boxes, ulong count);
        [DllImport(Library)]
        public static extern NativeResult wayside_scene_remove(Handle scene, uint* objects, ulong count);
        [DllImport(Library)]
        public static extern NativeResult wayside_scene_visible_objects(Handle scene, NativeViewpoint* viewpoint);
        [DllImport(Library)] public static extern NativeResult wayside_scene_objects_in(Handle scene, in Box box);
        [DllImport(Library)]
        public static extern NativeResult wayside_scene_cast_ray(Handle scene, Ray* rays, ulong count);

        [DllImport(Library)]
        public static extern NativeResult wayside_stream_create(
            Handle host, IntPtr content, IntPtr settings, IntPtr options, out IntPtr stream);
        [DllImport(Library)]
        public static extern NativeResult wayside_stream_update(Handle stream, in Vec3d position, in Vec3d eye);
        [DllImport(Library)] public static extern NativeResult wayside_stream_wait(Handle stream, Handle cancellation);
        [DllImport(Library)]
        public static extern NativeResult wayside_stream_set_viewing_distance(Handle stream, double metres);
        [DllImport(Library)]
        public static extern NativeResult wayside_stream_pin(Handle stream, IntPtr content, out uint id);
        [DllImport(Library)] public static extern NativeResult wayside_stream_unpin(Handle stream, uint id);
        [DllImport(Library)]
        public static extern NativeResult wayside_stream_animate(
            Handle stream, uint part, ulong seed, out IntPtr animator);

        [DllImport(Library)]
        public static extern NativeResult wayside_follower_create(
            IntPtr railway, double position, uint rail, out IntPtr follower);
        [DllImport(Library)]
        public static extern NativeResult wayside_follower_move(Handle follower, double metres);
        [DllImport(Library)]
        public static extern NativeResult wayside_follower_move_to(Handle follower, double position);
        [DllImport(Library)]
        public static extern NativeResult wayside_follower_set_rail(Handle follower, uint rail);
        [DllImport(Library)]
        public static extern NativeResult wayside_follower_place(Handle follower, IntPtr consist, uint facing);
        [DllImport(Library)]
        public static extern NativeResult wayside_signalling_create(IntPtr railway, uint cars, out IntPtr signalling);
        [DllImport(Library)]
        public static extern NativeResult wayside_signalling_aspects(
            Handle signalling, double front, double rear, double time, uint* blocked, ulong count);

        [DllImport(Library)]
        public static extern NativeResult wayside_animator_create(
            Handle host, IntPtr animated, uint copies, ulong seed, out IntPtr animator);
        [DllImport(Library)]
        public static extern NativeResult wayside_animator_update(
            Handle animator, double seconds, double* values, ulong count, IntPtr read, IntPtr context);

        [DllImport(Library)] public static extern NativeResult wayside_lane_map_create(IntPtr content, out IntPtr map);
        [DllImport(Library)]
        public static extern NativeResult wayside_lane_map_nearest(
            Handle map, Vec3d* points, Vec3d* headings, ulong count);
        [DllImport(Library)]
        public static extern NativeResult wayside_lane_map_route(
            Handle map, uint fromLane, double fromAlong, uint toLane, double toAlong);
    }
}
