using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Wayside.Interop
{
    /// <summary>The native form of one call's arguments. All that it gives is valid until it is disposed.</summary>
    internal sealed unsafe class Arguments : IDisposable
    {
        private readonly Stack<IDisposable> held = new Stack<IDisposable>();

        public static T Required<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        /// <summary>
        /// For <c>fixed</c>. Debian's Mono cannot bind the members of ReadOnlySpan that give a reference.
        /// </summary>
        public static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        public T Own<T>(T item) where T : IDisposable
        {
            held.Push(item);
            return item;
        }

        public IntPtr Hold(Content? content) => content == null ? IntPtr.Zero : Own(content.Lease()).Address;

        public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged =>
            (T*)Own(new NativeBytes(MemoryMarshal.AsBytes(items))).DangerousGetHandle();

        public IntPtr Place<T>(T value) where T : unmanaged => (IntPtr)Copy(new ReadOnlySpan<T>(&value, 1));

        public NativeString Text(string? text)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(text ?? "");
            return new NativeString { Data = Copy<byte>(bytes), Size = (ulong)bytes.Length };
        }

        public IntPtr Seal(string type, NativeArray[] arrays, NativeChild[] children)
        {
            var draft = new NativeRecord
            {
                Size = NativeRecord.DraftSize,
                Type = Text(type),
                Arrays = Copy<NativeArray>(arrays),
                ArrayCount = (ulong)arrays.Length,
                Children = Copy<NativeChild>(children),
                ChildCount = (ulong)children.Length,
            };
            return Hold(Own(Record.Take<Content>(Native.wayside_seal(IntPtr.Zero, draft))));
        }

        public IntPtr Parameters(IEnumerable<KeyValuePair<string, object?>>? parameters) =>
            parameters == null ? IntPtr.Zero : ParameterRecord.Seal(this, parameters);

        /// <summary>For a loader or an exporter. <c>kind</c> counts only if the request names none.</summary>
        public IntPtr FileRequest(Request request, string? kind = null, Content? input = null) =>
            Describe(Required(request, nameof(request)), request.Kind ?? kind, request.Name, input);

        public IntPtr GeneratorRequest(Request request) =>
            Describe(Required(request, nameof(request)), request.Name, null, null);

        public void Dispose()
        {
            while (held.Count > 0) held.Pop().Dispose();
        }

        private IntPtr Describe(Request request, string? kind, string? source, Content? input) =>
            Place(new NativeRequest
            {
                Size = (uint)sizeof(NativeRequest),
                Flags = request.Hints ? NativeRequest.Hints : 0,
                Kind = Text(kind),
                Source = Text(source),
                Plugin = Text(request.Plugin),
                Input = input == null && request.Data != null ? SealBytes(request.Data) : Hold(input),
                Parameters = request.Parameters.Count > 0 ? Parameters(request.Parameters) : IntPtr.Zero,
            });

        private IntPtr SealBytes(byte[] bytes)
        {
            fixed (byte* first = bytes)
            {
                var data = new NativeArray { Name = Text("data"), Data = first, Count = (ulong)bytes.Length };
                return Seal("bytes", new[] { data }, Array.Empty<NativeChild>());
            }
        }
    }
}
