using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

/// <summary>
/// Each line of surface.txt is a public member as released. Add lines, but never change one.
/// </summary>
static class SurfaceTests
{
    const BindingFlags Declared = BindingFlags.Public | BindingFlags.Instance |
                                  BindingFlags.Static | BindingFlags.DeclaredOnly;

    public static void EveryReleasedMemberIsThere()
    {
        string[] released = File.ReadAllLines(Path.Combine(Folder(), "surface.txt"));
        var present = typeof(Ninecell.Box).Assembly.GetExportedTypes()
            .Where(type => type.Namespace == "Ninecell")
            .SelectMany(type => Describe(type).Select(line => $"{Name(type)} {line}"));
        Check.That(released.Length > 0);
        Check.Same(released.Except(present), new string[0]);
    }

    static string Folder([CallerFilePath] string file = "") => Path.GetDirectoryName(file);

    static IEnumerable<string> Describe(Type type)
    {
        if (type.IsEnum)
            return Enum.GetValues(type).Cast<object>().Select(value => $"{value} = {(int)value}");
        var bases = type.GetInterfaces().Concat(new[] { type.BaseType });
        return bases.Select(parent => $": {Name(parent)}")
            .Concat(type.GetFields(Declared).Select(Describe))
            .Concat(type.GetMembers(Declared).OfType<MethodBase>().SelectMany(Describe));
    }

    static string Describe(FieldInfo field) =>
        $"{field.Name}: {Name(field.FieldType)}" + (field.IsInitOnly ? " readonly" : "") +
        (field.IsLiteral ? $" = {field.GetRawConstantValue()}" : "");

    // Also without each trailing optional parameter, so that a method may gain one.
    static IEnumerable<string> Describe(MethodBase method)
    {
        ParameterInfo[] all = method.GetParameters();
        string name = (method.IsStatic ? "static " : "") + method.Name;
        string returns = method.IsConstructor ? "" : $": {Name(((MethodInfo)method).ReturnType)}";
        for (int count = all.Count(each => !each.IsOptional); count <= all.Length; ++count)
            yield return $"{name}({string.Join(", ", all.Take(count).Select(Describe))}){returns}";
    }

    static string Describe(ParameterInfo parameter)
    {
        string declared = $"{Name(parameter.ParameterType)} {parameter.Name}";
        if (!parameter.IsOptional) return declared;
        object value = parameter.DefaultValue ?? "null";
        return $"{declared} = {Convert.ToString(value, CultureInfo.InvariantCulture)}";
    }

    static string Name(Type type)
    {
        if (type.IsNested && !type.IsGenericParameter)
            return $"{Name(type.DeclaringType)}.{type.Name}";
        if (!type.IsGenericType) return type.Name;
        string arguments = string.Join(", ", type.GetGenericArguments().Select(Name));
        return $"{type.Name.Split('`')[0]}<{arguments}>";
    }
}
