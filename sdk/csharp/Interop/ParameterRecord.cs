using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Wayside.Interop
{
    /// <summary>Parameters are a dictionary in C#, and a record in the C API.</summary>
    internal static unsafe class ParameterRecord
    {
        private const string ListMark = "[]";

        public static IntPtr Seal(Arguments arguments, IEnumerable<KeyValuePair<string, object?>> parameters)
        {
            var arrays = new List<NativeArray>();
            var children = new List<NativeChild>();
            foreach ((string name, object? value) in parameters)
            {
                if (value is Content content)
                {
                    children.Add(new NativeChild { Name = arguments.Text(name), Content = arguments.Hold(content) });
                }
                else if (value != null)
                {
                    arrays.Add(ToArray(arguments, name, value));
                }
            }
            return arguments.Seal("parameters", arrays.ToArray(), children.ToArray());
        }

        public static IReadOnlyDictionary<string, object> Read(Content record)
        {
            var parameters = new Dictionary<string, object>();
            foreach (string name in record.ChildNames) parameters[name] = record.Child<Content>(name)!.Retain();
            foreach (string name in record.ArrayNames)
            {
                bool isList = name.EndsWith(ListMark, StringComparison.Ordinal);
                parameters[isList ? name[..^ListMark.Length] : name] = record.ScalarOf(name) switch
                {
                    Scalar.Bool => record.Value<bool>(name),
                    Scalar.I64 => record.Value<long>(name),
                    Scalar.Text => record.Text(name),
                    Scalar.Texts => record.Texts(name),
                    _ => isList ? record.Array<double>(name).ToArray() : (object)record.Value<double>(name),
                };
            }
            return parameters;
        }

        private static NativeArray ToArray(Arguments arguments, string name, object value)
        {
            NativeArray Of<T>(Scalar scalar, T[] items, string mark = "", int width = 1) where T : unmanaged =>
                new NativeArray
                {
                    Name = arguments.Text(name + mark),
                    Data = arguments.Copy<T>(items),
                    Count = (ulong)(items.Length / width),
                    Scalar = scalar,
                    Components = (uint)width,
                };

            switch (value)
            {
                case bool flag:
                    return Of(Scalar.Bool, new[] { flag });
                case string text:
                    return Of(Scalar.Text, Encoding.UTF8.GetBytes(text));
                case IEnumerable<string> texts:
                    return Of(Scalar.Texts, texts.SelectMany(Record.Terminated).ToArray());
                case IEnumerable list:
                    return Of(Scalar.F64, Flatten(name, list, out int width), ListMark, width);
                case var _ when IsWhole(value):
                    return Of(Scalar.I64, new[] { Convert.ToInt64(value, CultureInfo.InvariantCulture) });
                default:
                    return Of(Scalar.F64, new[] { ToNumber(name, value) });
            }
        }

        /// <summary>Takes numbers, rows of numbers, or an array of two dimensions.</summary>
        private static double[] Flatten(string name, IEnumerable list, out int width)
        {
            List<double[]> rows = list.Cast<object?>()
                .Select(item => item is IEnumerable row and not string ? row.Cast<object?>() : new[] { item })
                .Select(row => row.Select(item => ToNumber(name, item)).ToArray())
                .ToList();
            if (rows.Any(row => row.Length == 0 || row.Length != rows[0].Length))
            {
                throw new ArgumentException($"the rows of the parameter '{name}' must have one length, above 0");
            }
            width = rows.Count == 0 ? 1 : list is Array { Rank: 2 } table ? table.GetLength(1) : rows[0].Length;
            return rows.SelectMany(row => row).ToArray();
        }

        private static bool IsWhole(object? value) =>
            value is sbyte or byte or short or ushort or int or uint or long or ulong;

        private static double ToNumber(string name, object? value) =>
            IsWhole(value) || value is float or double or decimal
                ? Convert.ToDouble(value, CultureInfo.InvariantCulture)
                : throw new ArgumentException(
                    $"the parameter '{name}' cannot hold {value?.GetType().Name ?? "null"}; " +
                    "give a bool, a number, a string, content, or a list of strings, numbers or rows of numbers");
    }
}
