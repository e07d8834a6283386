// Runs each public static method of each class whose name ends in Tests, from the root of a checkout: Tests [WORD]
using System;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

int passed = 0, failed = 0;
foreach (Type suite in Assembly.GetExecutingAssembly().GetTypes())
{
    if (!suite.Name.EndsWith("Tests", StringComparison.Ordinal)) continue;
    foreach (MethodInfo test in suite.GetMethods(BindingFlags.Public | BindingFlags.Static))
    {
        string name = $"{suite.Name}.{test.Name}";
        if (!args.All(name.Contains)) continue;
        try
        {
            (test.Invoke(null, null) as Task)?.Wait();
            passed++;
        }
        catch (Exception error)
        {
            Console.WriteLine($"FAILED {name}: {error.InnerException ?? error}");
            failed++;
        }
    }
}
Console.WriteLine($"{passed} passed, {failed} failed");
return failed == 0 && passed > 0 ? 0 : 1;
