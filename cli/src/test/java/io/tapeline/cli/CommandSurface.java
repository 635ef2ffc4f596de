package io.tapeline.cli;

import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The forms that each command accepts, as picocli knows them.
 *
 * <p>{@code --a} is a switch, {@code --a=_} takes a value, {@code --a=_,_} a list, {@code --a=_+} several words, and
 * {@code --a=csv} that choice. {@code @0} stands for the first positional argument, and {@code !--a} says that it is
 * required.
 */
final class CommandSurface {
    private CommandSurface() {}

    /** Prints the listing of the Tapeline on the class path. */
    public static void main(String[] ignored) throws ReflectiveOperationException {
        commands().forEach((name, forms) -> System.out.println(name + ": " + String.join(" ", forms)));
    }

    /** By reflection, so that it works on a release's jars too. */
    @SuppressWarnings("unchecked")
    static SortedMap<String, SortedSet<String>> commands() throws ReflectiveOperationException {
        var root = Tapeline.class.getDeclaredConstructor();
        root.setAccessible(true);
        CommandLine line = new CommandLine(root.newInstance());
        Terminal terminal = new Terminal(OutputStream.nullOutputStream(), new PrintWriter(Writer.nullWriter()), false);
        ((Map<String, Function<Terminal, Object>>) FieldUtils.readStaticField(Tapeline.class, "COMMANDS", true))
                .forEach((name, command) -> line.addSubcommand(name, command.apply(terminal)));
        SortedMap<String, SortedSet<String>> commands = new TreeMap<>();
        add("tapeline", line, commands);
        return commands;
    }

    private static void add(String name, CommandLine command, Map<String, SortedSet<String>> commands) {
        SortedSet<String> forms = new TreeSet<>();
        for (OptionSpec option : command.getCommandSpec().options()) {
            Stream.of(option.names()).forEach(flag -> forms.addAll(forms(flag, option)));
        }
        command.getCommandSpec()
                .positionalParameters()
                .forEach(place -> forms.addAll(forms("@" + place.index().min(), place)));
        commands.put(name, forms);
        command.getSubcommands().forEach((word, below) -> add(name + " " + word, below, commands));
    }

    private static List<String> forms(String name, ArgSpec argument) {
        List<String> forms = new ArrayList<>();
        if (argument.required()) {
            forms.add("!" + name);
        }
        if (argument.arity().min() == 0) {
            forms.add(name);
        }
        if (argument.arity().max() > 0) {
            forms.add(name + "=_");
        }
        if (argument.arity().max() > 1) {
            forms.add(name + "=_+");
        }
        if (!argument.splitRegex().isEmpty()) {
            forms.add(name + "=_" + argument.splitRegex() + "_");
        }
        if (argument.completionCandidates() != null) {
            argument.completionCandidates().forEach(choice -> forms.add(name + "=" + choice));
        }
        return forms;
    }
}
