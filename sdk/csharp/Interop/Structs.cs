// The structs of <wayside/c/embed.h>.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Wayside.Interop
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeString
    {
        public byte* Data;
        public ulong Size;

        public readonly ReadOnlySpan<byte> Bytes => new ReadOnlySpan<byte>(Data, checked((int)Size));
        public override readonly string ToString() => Size == 0 ? "" : Encoding.UTF8.GetString(Bytes);
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeResult
    {
        public Status Status;
        public uint Padding;
        public IntPtr Content;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeArray
    {
        public NativeString Name;
        public void* Data;
        public ulong Count;
        public Scalar Scalar;
        public uint Components;
        public IntPtr Owner;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeChild
    {
        public NativeString Name;
        public IntPtr Content;
    }

    /// <summary>Sealed content. A draft is the same without the last two fields.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeRecord
    {
        public uint Size;
        public uint Padding;
        public NativeString Type;
        public NativeArray* Arrays;
        public ulong ArrayCount;
        public NativeChild* Children;
        public ulong ChildCount;
        public IntPtr Retain;
        public IntPtr Release;

        public static uint DraftSize => (uint)(sizeof(NativeRecord) - 2 * sizeof(IntPtr));
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeRequest
    {
        public const uint Hints = 4;

        public uint Size;
        public uint Flags;
        public NativeString Kind;
        public NativeString Source;
        public NativeString Plugin;
        public IntPtr Input;
        public IntPtr Parameters;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeCallOptions
    {
        public const uint NoCache = 1;
        public const uint Trace = 2;

        public uint Size;
        public uint Flags;
        public IntPtr Cancellation;
        public IntPtr Progress;
        public IntPtr Context;
        public IntPtr* Report;
        public IntPtr Origin;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeFileStatus
    {
        public const uint Regular = 1;
        public const uint Folder = 2;

        public uint Type;
        public uint Padding;
        public ulong Size;
        public ulong Version;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeFiles
    {
        public uint Size;
        public uint Padding;
        public IntPtr Context;
        public IntPtr Status;
        public IntPtr List;
        public IntPtr Read;
        public IntPtr Write;
    }

    /// <summary>It ends before the linked plugins and tables, which then read as none.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeHostOptions
    {
        public uint Size;
        public uint Padding;
        public IntPtr Settings;
        public IntPtr Files;
        public IntPtr Context;
        public IntPtr Log;
        public IntPtr Submit;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeViewpoint
    {
        public const int Planes = 6;

        public uint Size;
        public uint Padding;
        public Vec3d Position;
        public fixed double Frustum[Planes * 4];
        public double TrackStart;
        public double TrackEnd;
    }
}
