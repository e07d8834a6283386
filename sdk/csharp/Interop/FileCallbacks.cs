using System;
using System.Runtime.InteropServices;

namespace Wayside.Interop
{
    /// <summary>An <see cref="IFileSystem"/> as a table of C functions.</summary>
    internal static unsafe class FileCallbacks
    {
        private static readonly Callback<StatusFunction> Status = new Callback<StatusFunction>(OnStatus);
        private static readonly Callback<ListFunction> List = new Callback<ListFunction>(OnList);
        private static readonly Callback<ReadFunction> Read = new Callback<ReadFunction>(OnRead);
        private static readonly Callback<WriteFunction> Write = new Callback<WriteFunction>(OnWrite);

        // The host copies a cause after the callback has returned, so each thread keeps its last one.
        [ThreadStatic] private static NativeBytes? lastCause;

        private delegate void StatusFunction(IntPtr context, NativeString path, NativeFileStatus* status);
        private delegate IntPtr ListFunction(IntPtr context, NativeString folder, IntPtr add, IntPtr listing);
        private delegate IntPtr ReadFunction(IntPtr context, NativeString path, ulong offset, byte* into, ulong size);
        private delegate IntPtr WriteFunction(IntPtr context, NativeString path, byte* bytes, ulong size);
        private delegate void AddFunction(IntPtr listing, NativeString name, uint type);

        public static NativeFiles Table(IntPtr context) => new NativeFiles
        {
            Size = (uint)sizeof(NativeFiles),
            Context = context,
            Status = Status.Address,
            List = List.Address,
            Read = Read.Address,
            Write = Write.Address,
        };

        private static IntPtr Attempt(IntPtr context, Action<IFileSystem> work)
        {
            try
            {
                work(HostCallbacks.From(context).Files!);
                return IntPtr.Zero;
            }
            catch (Exception error)
            {
                lastCause?.Dispose();
                lastCause = new NativeBytes(Record.Terminated($"{error.GetType().Name}: {error.Message}"));
                return lastCause.DangerousGetHandle();
            }
        }

        [MonoPInvokeCallback(typeof(StatusFunction))]
        private static void OnStatus(IntPtr context, NativeString path, NativeFileStatus* status)
        {
            HostCallbacks callbacks = HostCallbacks.From(context);
            try
            {
                if (callbacks.Files!.Status(path.ToString()) is not { } found) return;
                uint type = found.IsFolder ? NativeFileStatus.Folder : NativeFileStatus.Regular;
                *status =
                    new NativeFileStatus { Type = type, Size = (ulong)found.Size, Version = (ulong)found.Version };
            }
            catch (Exception error)
            {
                callbacks.Log(LogLevel.Error, $"{path}: it counts as missing, since its status cannot be read", error);
            }
        }

        [MonoPInvokeCallback(typeof(ListFunction))]
        private static IntPtr OnList(IntPtr context, NativeString folder, IntPtr add, IntPtr listing) =>
            Attempt(context, files =>
            {
                AddFunction addName = Marshal.GetDelegateForFunctionPointer<AddFunction>(add);
                using var arguments = new Arguments();
                foreach (string name in files.List(folder.ToString()))
                {
                    uint type = name.EndsWith('/') ? NativeFileStatus.Folder : NativeFileStatus.Regular;
                    addName(listing, arguments.Text(name.TrimEnd('/')), type);
                }
            });

        [MonoPInvokeCallback(typeof(ReadFunction))]
        private static IntPtr OnRead(IntPtr context, NativeString path, ulong offset, byte* into, ulong size) =>
            Attempt(context, files =>
                files.Read(path.ToString(), (long)offset, new Span<byte>(into, checked((int)size))));

        [MonoPInvokeCallback(typeof(WriteFunction))]
        private static IntPtr OnWrite(IntPtr context, NativeString path, byte* bytes, ulong size) =>
            Attempt(context, files => files.Write(path.ToString(), new ReadOnlySpan<byte>(bytes, checked((int)size))));
    }
}
