using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayside.Testing
{
    /// <summary>Assertions. A failure shows the line that it is on.</summary>
    internal static class Check
    {
        public static void That(bool holds, string what = "it is false")
        {
            if (!holds) throw new InvalidOperationException(what);
        }

        public static void Equal<T>(T found, T expected) =>
            That(EqualityComparer<T>.Default.Equals(found, expected), $"found {found}, expected {expected}");

        public static void Are<T>(IEnumerable<T> found, params T[] expected) => That(
            found.SequenceEqual(expected),
            $"found [{string.Join(", ", found)}], expected [{string.Join(", ", expected)}]");

        public static void Near(double found, double expected, double within = 1e-6) =>
            That(Math.Abs(found - expected) <= within, $"found {found}, expected {expected}");

        public static void Near(Vec3d found, double x, double y, double z, double within = 1e-6) => That(
            Math.Abs(found.X - x) + Math.Abs(found.Y - y) + Math.Abs(found.Z - z) <= within,
            $"found {found}, expected ({x}, {y}, {z})");

        public static void Has(string text, string part) => That(text.Contains(part), $"'{text}' lacks '{part}'");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"it threw no {typeof(T).Name}");
        }

        public static T Throws<T>(Func<object?> function) where T : Exception => Throws<T>(() => { function(); });

        public static WaysideException Fails(Status status, string reason, Action action)
        {
            WaysideException error = Throws<WaysideException>(action);
            Has(error.Message, reason);
            Equal(error.Status, status);
            return error;
        }
    }
}
