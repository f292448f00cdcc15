// Runs each public method of each class of tests, on an instance of its own.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using Keiro;

internal abstract class Test
{
    private readonly Stack<IDisposable> owned = new Stack<IDisposable>();

    /// <summary>Disposes of it when the test ends.</summary>
    protected T Own<T>(T resource) where T : IDisposable
    {
        owned.Push(resource);
        return resource;
    }

    protected static void Expect<T>(T actual, T expected)
    {
        if (!Equals(actual, expected)) throw new Exception($"got {actual}, not {expected}");
    }

    protected static async Task<KeiroException> ExpectError(
        Task call, string code, string text = "")
    {
        try
        {
            await call;
        }
        catch (KeiroException error) when (error.Code == code && error.Message.Contains(text))
        {
            return error;
        }
        throw new Exception($"the call succeeded, and was to be {code}");
    }

    private static int Main()
    {
        const BindingFlags Tests =
            BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
        return typeof(Test).Assembly.GetTypes()
            .Where(type => type.BaseType == typeof(Test))
            .SelectMany(type => type.GetMethods(Tests))
            .Count(method => !Passes(method));
    }

    private static bool Passes(MethodInfo method)
    {
        var test = (Test)Activator.CreateInstance(method.DeclaringType);
        try
        {
            ((Task)method.Invoke(test, null)).GetAwaiter().GetResult();
            Console.WriteLine($"ok {method.Name}");
            return true;
        }
        catch (Exception error)
        {
            Console.WriteLine($"FAILED {method.Name}: {error}");
            return false;
        }
        finally
        {
            foreach (IDisposable resource in test.owned) resource.Dispose();
        }
    }
}
