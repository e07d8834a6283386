using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Wayside.Interop;

namespace Wayside
{
    /// <summary>What an array's elements are made of.</summary>
    public enum Scalar { U8, U16, U32, U64, I16, I32, I64, F32, F64, Bool, Text, Texts }

    /// <summary>
    /// A type's name, named arrays and named children. It never changes, any thread may read it, and it outlives its
    /// host. A bundled type comes as a subclass, such as <see cref="World"/>.
    /// </summary>
    /// <remarks>
    /// What a method gives is yours to dispose. Its children are parts of it: they keep it from being collected, end
    /// when it is disposed, and need no disposing.
    /// </remarks>
    public unsafe class Content : IDisposable
    {
        /// <summary>For each scalar of a number, in the order of <see cref="Scalar"/>.</summary>
        private static readonly (Type Type, int Size)[] Numbers =
        {
            (typeof(byte), 1), (typeof(ushort), 2), (typeof(uint), 4), (typeof(ulong), 8), (typeof(short), 2),
            (typeof(int), 4), (typeof(long), 8), (typeof(float), 4), (typeof(double), 8), (typeof(bool), 1),
        };

        private readonly Record record;

        internal Content(Record record) => this.record = record;

        /// <summary>Such as "object/animated".</summary>
        public string Type => record.Type;

        /// <summary>How the request that gave this content went. Null for a part of a result.</summary>
        public Report? Report { get; internal set; }

        /// <summary>The problems that its request went on from.</summary>
        public virtual IReadOnlyList<Diagnostic> Diagnostics => Report?.Diagnostics ?? System.Array.Empty<Diagnostic>();

        /// <summary>Its own, without those of its layers. <see cref="Host.Traverse"/> gives them all.</summary>
        public Placements Placements => new Placements(this);

        public IReadOnlyList<string> ArrayNames
        {
            get
            {
                using Lease lease = Lease();
                var native = (NativeRecord*)lease.Address;
                return Enumerable.Range(0, (int)native->ArrayCount).Select(i => native->Arrays[i].Name.ToString())
                    .ToArray();
            }
        }

        public IReadOnlyList<string> ChildNames
        {
            get
            {
                using Lease lease = Lease();
                var native = (NativeRecord*)lease.Address;
                return Enumerable.Range(0, (int)native->ChildCount).Select(i => native->Children[i].Name.ToString())
                    .Distinct().ToArray();
            }
        }

        /// <summary>
        /// Gives back what <see cref="Serialize"/> stored. A host holds it to its plugins' types too.
        /// </summary>
        public static Content Deserialize(ReadOnlySpan<byte> bytes, Host? host = null)
        {
            using Lease lease = host?.Handle.Lease() ?? default;
            fixed (byte* first = &Arguments.First(bytes))
            {
                return Record.Take<Content>(Native.wayside_deserialize(lease.Address, first, (ulong)bytes.Length));
            }
        }

        /// <summary>Null if there is no such array.</summary>
        public Scalar? ScalarOf(string name)
        {
            using Lease lease = Lease();
            NativeArray* array = Find(lease, name);
            return array == null ? null : array->Scalar;
        }

        /// <summary>
        /// An array of numbers, empty if there is none. <typeparamref name="T"/> is a struct of one element's size, or
        /// the scalar's own type for all the components in a row.
        /// </summary>
        /// <exception cref="InvalidCastException">The array holds something else.</exception>
        public ArrayView<T> Array<T>(string name) where T : unmanaged
        {
            using Lease lease = Lease();
            NativeArray* array = Find(lease, name);
            if (array == null) return default;
            if (array->Scalar >= Scalar.Text) throw Mismatch(array, typeof(T).Name);
            (Type scalar, int size) = Numbers[(int)array->Scalar];
            bool isFlat = typeof(T).IsPrimitive;
            if (isFlat ? typeof(T) != scalar : sizeof(T) != size * array->Components)
            {
                throw Mismatch(array, typeof(T).Name);
            }
            int count = checked((int)(isFlat ? array->Count * array->Components : array->Count));
            return new ArrayView<T>(record.Owner, (T*)array->Data, count);
        }

        /// <summary>An array's first element, or null if there is none.</summary>
        public T? Optional<T>(string name) where T : unmanaged => Array<T>(name) is { Count: > 0 } all ? all[0] : null;

        /// <summary>An array's first element, or zero if there is none.</summary>
        public T Value<T>(string name) where T : unmanaged => Optional<T>(name) ?? default;

        /// <summary>Empty if there is none.</summary>
        public string Text(string name) => Decode(name, Scalar.Text);

        public IReadOnlyList<string> Texts(string name) => Decode(name, Scalar.Texts).Split('\0').SkipLast(1).ToArray();

        /// <summary>The first child of that name, or null.</summary>
        public T? Child<T>(string name) where T : Content
        {
            using Lease lease = Lease();
            IntPtr child = Native.wayside_find_child(lease.Address, Record.Terminated(name), 0);
            return child == IntPtr.Zero ? null : (T)record.Part(child);
        }

        public IReadOnlyList<T> Children<T>(string name) where T : Content
        {
            using Lease lease = Lease();
            var native = (NativeRecord*)lease.Address;
            byte[] wanted = Encoding.UTF8.GetBytes(name);
            NativeChild* first = native->Children, last = first + native->ChildCount;
            while (first < last && !first->Name.Bytes.SequenceEqual(wanted)) first++;
            while (first < last && !last[-1].Name.Bytes.SequenceEqual(wanted)) last--;
            return new LazyList<T>((int)(last - first), index =>
            {
                using Lease reading = Lease();
                return (T)record.Part(first[index].Content);
            });
        }

        /// <summary>32 hex digits that are equal for equal content, whoever made it.</summary>
        public string Digest()
        {
            using Lease lease = Lease();
            return Encoding.UTF8.GetString(Record.Read(Native.wayside_digest(lease.Address), DataOf));
        }

        public byte[] Serialize()
        {
            using Lease lease = Lease();
            return Record.Read(Native.wayside_serialize(lease.Address), DataOf);
        }

        /// <summary>Frees it, with its parts. On a part it does nothing.</summary>
        public void Dispose()
        {
            if (!record.IsPart) record.Owner.Dispose();
            GC.SuppressFinalize(this);
        }

        public override string ToString() => Type;

        internal Lease Lease() => record.Lease();

        internal Content Share()
        {
            Content shared = record.Retain();
            shared.Report = Report;
            return shared;
        }

        private static byte[] DataOf(Content bytes) => bytes.Array<byte>("data").ToArray();

        private static NativeArray* Find(Lease lease, string name) =>
            Native.wayside_find_array(lease.Address, Record.Terminated(name));

        private string Decode(string name, Scalar scalar)
        {
            using Lease lease = Lease();
            NativeArray* array = Find(lease, name);
            if (array == null) return "";
            if (array->Scalar != scalar) throw Mismatch(array, scalar.ToString());
            return new NativeString { Data = (byte*)array->Data, Size = array->Count }.ToString();
        }

        private InvalidCastException Mismatch(NativeArray* array, string wanted) => new InvalidCastException(
            $"the array '{array->Name}' of '{Type}' holds {array->Scalar} x {array->Components}, and not {wanted}");
    }

    public static class ContentExtensions
    {
        /// <summary>The same content with a life of its own, for keeping a part. Nothing is copied.</summary>
        public static T Retain<T>(this T content) where T : Content =>
            (T)Arguments.Required(content, nameof(content)).Share();
    }

    /// <summary>A file's bytes. An exporter's other files are its children, by name.</summary>
    public sealed class Bytes : Content
    {
        internal Bytes(Record record) : base(record) { }

        public ArrayView<byte> Data => Array<byte>("data");
    }
}
