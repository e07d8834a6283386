// Runs each public static method of each class whose name ends in Tests, from the root of a checkout: Tests [WORD]
// With --names, it prints the binding's public members instead.
using System;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

if (args.Contains("--names"))
{
    foreach (Type type in typeof(Wayside.Host).Assembly.GetExportedTypes())
    {
        foreach (MemberInfo member in type.GetMembers().Where(each => each.DeclaringType!.Assembly == type.Assembly))
        {
            if (member is not MethodInfo { IsSpecialName: true }) Console.WriteLine($"{type}: {member}");
        }
    }
    return 0;
}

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
