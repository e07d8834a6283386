using System;
using System.Collections;
using System.Collections.Generic;
using Wayside.Interop;

namespace Wayside
{
    /// <summary>An array of some content, read in place. It keeps that content from being collected.</summary>
    /// <remarks>Once the content is disposed, reading throws <see cref="ObjectDisposedException"/>.</remarks>
    public readonly unsafe struct ArrayView<T> : IReadOnlyList<T> where T : unmanaged
    {
        private readonly ContentHandle? owner;
        private readonly IntPtr first;

        internal ArrayView(ContentHandle? owner, T* first, int count)
        {
            this.owner = owner;
            this.first = (IntPtr)first;
            Count = count;
        }

        public int Count { get; }

        /// <summary>The elements with no copy, at an address that is fixed until the content is disposed.</summary>
        /// <remarks>
        /// The garbage collector cannot see a span. So once you have taken one, it leaves the content alone, and only
        /// <see cref="Content.Dispose"/> frees it. Do not use the span after that.
        /// </remarks>
        public ReadOnlySpan<T> Span
        {
            get
            {
                using Lease lease = Lease();
                owner?.KeepUntilDisposed();
                return Elements;
            }
        }

        private ReadOnlySpan<T> Elements => new ReadOnlySpan<T>((T*)first, Count);

        public T this[int index]
        {
            get
            {
                if ((uint)index >= (uint)Count) throw new ArgumentOutOfRangeException(nameof(index));
                using Lease lease = Lease();
                return ((T*)first)[index];
            }
        }

        public ArrayView<T> Slice(int start, int count)
        {
            if ((uint)start > (uint)Count) throw new ArgumentOutOfRangeException(nameof(start));
            if ((uint)count > (uint)(Count - start)) throw new ArgumentOutOfRangeException(nameof(count));
            return new ArrayView<T>(owner, (T*)first + start, count);
        }

        public void CopyTo(Span<T> destination)
        {
            using Lease lease = Lease();
            Elements.CopyTo(destination);
        }

        public T[] ToArray()
        {
            using Lease lease = Lease();
            return Elements.ToArray();
        }

        public IEnumerator<T> GetEnumerator()
        {
            for (int index = 0; index < Count; index++) yield return this[index];
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private Lease Lease() => owner?.Lease() ?? default;
    }
}
