package io.tapeline.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.commons.lang3.ClassUtils;

/** What code in another package can rely on in one class: a line for its declaration, each supertype and each member. */
final class JavaSurface {
    private static final Pattern STABLE =
            Pattern.compile("io\\.tapeline\\.(pipelines|schemas|store)\\.(?!(.*\\.)?internal\\.).*");
    private static final int MODIFIERS =
            Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;

    private final Class<?> type;

    JavaSurface(Class<?> type) {
        this.type = type;
    }

    /** Prints the listing of the given jars, which must be on the class path. */
    public static void main(String[] jars) throws IOException, ClassNotFoundException {
        Set<String> names = new TreeSet<>();
        for (String jar : jars) {
            try (ZipFile zip = new ZipFile(jar)) {
                zip.stream()
                        .map(ZipEntry::getName)
                        .filter(name -> name.endsWith(".class"))
                        .map(name -> name.replace(".class", "").replace('/', '.'))
                        .forEach(names::add);
            }
        }
        for (String name : names) {
            if (STABLE.matcher(name).matches() && isVisible(Class.forName(name))) {
                System.out.println(name);
                new JavaSurface(Class.forName(name)).promised().forEach(line -> System.out.println("  " + line));
            }
        }
    }

    /** Leaves out what other people's supertypes declare, since naming the supertype covers that. */
    List<String> promised() {
        Set<String> inherited = new TreeSet<>();
        members(owner -> !isOurs(owner)).forEach((signature, line) -> inherited.add(line));
        return lines(JavaSurface::isOurs).stream()
                .filter(line -> !inherited.contains(line))
                .toList();
    }

    /** The promised lines that the class no longer keeps, and what it newly demands of subclasses. */
    List<String> breaches(List<String> promised) {
        List<String> now = lines(owner -> true);
        List<String> breaches = new ArrayList<>();
        promised.stream()
                .filter(old -> now.stream().noneMatch(line -> keeps(line, old)))
                .forEach(old -> breaches.add("lost: " + old));
        if (type.isInterface() || Stream.of(type.getDeclaredConstructors()).anyMatch(JavaSurface::isVisible)) {
            members(JavaSurface::isOurs).values().stream()
                    .filter(line -> line.contains("abstract "))
                    .filter(line -> promised.stream().noneMatch(old -> keeps(line, old)))
                    .forEach(line -> breaches.add("demanded: " + line));
        }
        return breaches;
    }

    /** It may have become public, or have lost a restriction. */
    private static boolean keeps(String now, String old) {
        String relaxed = old;
        for (String restriction : List.of("protected ", "abstract ", "final ", "sealed ")) {
            relaxed = now.contains(restriction) ? relaxed : relaxed.replace(restriction, "");
        }
        return now.equals(relaxed);
    }

    private List<String> lines(Predicate<Class<?>> owners) {
        if (!isVisible(type)) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        lines.add(modifiers(type.getModifiers())
                + (type.isSealed() ? "sealed " : "")
                + (type.isInterface() ? "interface" : "class")
                + variables(type.getTypeParameters()));
        supertypes()
                .filter(parent -> parent != Object.class && isVisible(parent))
                .filter(parent ->
                        !isOurs(parent) || STABLE.matcher(parent.getName()).matches())
                .filter(parent -> owners.test(parent) || isDirect(parent))
                .map(parent -> "is " + name(asInherited(parent)))
                .sorted()
                .forEach(lines::add);
        lines.addAll(members(owners).values());
        return lines;
    }

    private Stream<Class<?>> supertypes() {
        return Stream.concat(ClassUtils.getAllSuperclasses(type).stream(), ClassUtils.getAllInterfaces(type).stream());
    }

    /** Whether one of our own classes names it. */
    private boolean isDirect(Class<?> parent) {
        return Stream.concat(Stream.of(type), supertypes())
                .filter(JavaSurface::isOurs)
                .anyMatch(ours -> ours.getSuperclass() == parent
                        || List.of(ours.getInterfaces()).contains(parent));
    }

    @SuppressWarnings({"rawtypes", "unchecked"})
    private Type asInherited(Class<?> parent) {
        return TypeDescriptor.of(type).getSupertype((Class) parent).getType();
    }

    /** By name and parameters, so that an override hides what it overrides. */
    private Map<String, String> members(Predicate<Class<?>> owners) {
        Map<String, String> members = new TreeMap<>();
        for (Class<?> owner :
                Stream.concat(Stream.of(type), supertypes()).filter(owners).toList()) {
            Stream.of(owner.getDeclaredFields())
                    .filter(JavaSurface::isVisible)
                    .forEach(field -> members.putIfAbsent(field.getName(), line(field)));
            Stream.concat(
                            Stream.of(owner.getDeclaredMethods()),
                            Stream.of(owner.getDeclaredConstructors()).filter(ignored -> owner == type))
                    .filter(JavaSurface::isVisible)
                    .forEach(call -> members.putIfAbsent(signature(call), line(call)));
        }
        return members;
    }

    private String line(Field field) {
        return modifiers(field.getModifiers()) + resolved(field.getGenericType()) + " " + field.getName();
    }

    private String line(Executable call) {
        // Nothing can override a method of a final class anyway.
        int modifiers = call.getModifiers() & ~(type.getModifiers() & Modifier.FINAL);
        String thrown = Stream.of(call.getGenericExceptionTypes())
                .map(this::resolved)
                .sorted()
                .collect(joining(", "));
        return modifiers(modifiers)
                + variables(call.getTypeParameters())
                + (call instanceof Method method ? resolved(method.getGenericReturnType()) + " " : "")
                + signature(call)
                + (thrown.isEmpty() ? "" : " throws " + thrown);
    }

    private String signature(Executable call) {
        String parameters =
                Stream.of(call.getGenericParameterTypes()).map(this::resolved).collect(joining(", "));
        return (call instanceof Constructor ? "new" : call.getName()) + "("
                + (call.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")";
    }

    /** Public goes without saying. */
    private static String modifiers(int modifiers) {
        return (Modifier.toString(modifiers & MODIFIERS & ~Modifier.PUBLIC) + " ").stripLeading();
    }

    private String variables(TypeVariable<?>[] variables) {
        return variables.length == 0
                ? ""
                : Stream.of(variables)
                        .map(variable -> variable.getName() + bounds(" extends ", variable.getBounds()))
                        .collect(joining(", ", "<", ">"));
    }

    private String bounds(String relation, Type[] bounds) {
        String names = Stream.of(bounds).map(this::name).collect(joining(" & "));
        return names.isEmpty() || names.equals("Object") ? "" : relation + names;
    }

    /** With a supertype's variables filled in as this class does. */
    private String resolved(Type written) {
        return name(TypeDescriptor.of(type).resolveType(written).getType());
    }

    /** Without the package, if that is the class's own or {@code java.lang}. */
    private String name(Type any) {
        if (any instanceof ParameterizedType generic) {
            return name(generic.getRawType())
                    + Stream.of(generic.getActualTypeArguments())
                            .map(this::name)
                            .collect(joining(", ", "<", ">"));
        } else if (any instanceof WildcardType wildcard) {
            return "?" + bounds(" extends ", wildcard.getUpperBounds()) + bounds(" super ", wildcard.getLowerBounds());
        } else if (any instanceof GenericArrayType array) {
            return name(array.getGenericComponentType()) + "[]";
        } else if (any instanceof TypeVariable<?> variable) {
            return variable.getName();
        }
        return any.getTypeName()
                .replaceFirst("^(java\\.lang|" + Pattern.quote(type.getPackageName()) + ")\\.(?=[A-Z])", "");
    }

    private static boolean isOurs(Class<?> any) {
        return any.getName().startsWith("io.tapeline.");
    }

    private static boolean isVisible(Class<?> any) {
        return isVisible(any.getModifiers()) && (any.getEnclosingClass() == null || isVisible(any.getEnclosingClass()));
    }

    private static boolean isVisible(Member member) {
        return isVisible(member.getModifiers()) && !member.isSynthetic();
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
