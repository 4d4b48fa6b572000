using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

/// <summary>Runs the public methods of every class whose name ends in "Tests".</summary>
static class Check
{
    public static void That(bool condition, [CallerLineNumber] int line = 0)
    {
        if (!condition) throw new Exception($"The check on line {line} failed.");
    }

    public static void Same<T>(IEnumerable<T> found, IEnumerable<T> expected,
                               [CallerLineNumber] int line = 0)
    {
        if (found.SequenceEqual(expected)) return;
        throw new Exception($"Line {line}: found {string.Join(", ", found)}; " +
                            $"expected {string.Join(", ", expected)}.");
    }

    public static TException Throws<TException>(Action action, [CallerLineNumber] int line = 0)
        where TException : Exception
    {
        try
        {
            action();
        }
        catch (TException exception)
        {
            return exception;
        }
        throw new Exception($"Line {line} threw no {typeof(TException).Name}.");
    }

    static int Main()
    {
        var tests = typeof(Check).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .ToList();
        int failed = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"{test.DeclaringType}.{test.Name}: {failure.InnerException}");
                ++failed;
            }
        }
        Console.WriteLine($"{tests.Count - failed} passed, {failed} failed");
        return failed == 0 && tests.Count > 0 ? 0 : 1;
    }
}
