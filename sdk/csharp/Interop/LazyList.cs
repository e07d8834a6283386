using System;
using System.Collections;
using System.Collections.Generic;

namespace Wayside.Interop
{
    /// <summary>A list that makes each item when it is asked for.</summary>
    internal sealed class LazyList<T> : IReadOnlyList<T>
    {
        private readonly Func<int, T> item;

        public LazyList(int count, Func<int, T> item) => (Count, this.item) = (count, item);

        public int Count { get; }

        public T this[int index] =>
            (uint)index < (uint)Count ? item(index) : throw new ArgumentOutOfRangeException(nameof(index));

        public IEnumerator<T> GetEnumerator()
        {
            for (int index = 0; index < Count; index++) yield return item(index);
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
