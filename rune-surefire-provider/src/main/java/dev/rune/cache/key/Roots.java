package dev.rune.cache.key;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The folders that differ between checkouts and machines. In a key, a token stands for each. */
public final class Roots {
    static final String CHECKOUT = "<checkout>";
    static final String REPOSITORY = "<repository>";
    private static final String JDK = "<jdk>";

    /** Where tests have written the path of one of these roots, a hit in another place writes the new path instead. */
    public static final List<String> MOVABLE = Collections.unmodifiableList(Arrays.asList(CHECKOUT, REPOSITORY));

    private static final Pattern SYSTEM_FOLDER =
            Pattern.compile("/(s?bin|etc|home|lib\\d*|nix|opt|root|run|snap|tmp|usr|var)(/.*)?");

    private final Map<String, Path> byToken = new LinkedHashMap<>();

    /** Each root is also listed by its real path. The longest path comes first, as one root may be inside another. */
    private final Map<String, String> tokenOfPath =
            new TreeMap<>(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    private final Path checkout;
    private final Pattern anyRoot;

    /** The checkout is the git work tree that the project is in, or else the project. */
    public Roots(Path project, Path repository, Path jdk) throws IOException {
        Path real = project.toRealPath();
        Path workTree = real;
        while (workTree != null && !Files.exists(workTree.resolve(".git"))) {
            workTree = workTree.getParent();
        }
        Path home = Paths.get(System.getProperty("user.home"));
        checkout = workTree == null || home.startsWith(workTree) ? real : workTree;
        add(CHECKOUT, checkout);
        if (checkout.equals(real)) {
            add(CHECKOUT, project);
        }
        add(REPOSITORY, repository);
        add(JDK, jdk);
        add("<temp>", Paths.get(System.getProperty("java.io.tmpdir")));
        add("<home>", home);
        anyRoot = Pattern.compile(tokenOfPath.keySet().stream()
                .map(Pattern::quote)
                .collect(joining("|", "(?<![\\w.-])(?:", ")(?![\\w.-])")));
    }

    private void add(String token, Path root) throws IOException {
        Path absolute = root.toAbsolutePath().normalize();
        byToken.putIfAbsent(token, absolute);
        if (absolute.getParent() != null) {
            tokenOfPath.putIfAbsent(absolute.toString(), token);
            tokenOfPath.putIfAbsent(absolute.toFile().getCanonicalPath(), token);
        }
    }

    /** Shortens a portable name for messages: a path in the checkout becomes relative to the checkout. */
    public static String label(String name) {
        return name.replace(CHECKOUT + "/", "");
    }

    /** Returns the portable name of an absolute path, which has a token in place of its root. */
    public String name(String path) {
        for (Map.Entry<String, String> root : tokenOfPath.entrySet()) {
            int length = root.getKey().length();
            if (path.startsWith(root.getKey()) && (path.length() == length || path.charAt(length) == '/')) {
                return root.getValue() + path.substring(length);
            }
        }
        return path;
    }

    public String name(Path path) {
        return name(path.toAbsolutePath().normalize().toString());
    }

    /**
     * Returns the portable names that a path counts under. A test may have reached a file outside the checkout by an
     * absolute or by a relative path. From another checkout those lead to different files, so both count.
     */
    public List<String> names(String path) {
        String name = name(path);
        Path file = Paths.get(path);
        boolean isNeighbour = file.getNameCount() > 0 && checkout.startsWith("/" + file.getName(0));
        if (name.startsWith(CHECKOUT)
                || name.startsWith(REPOSITORY)
                || name.startsWith(JDK)
                || (!isNeighbour && SYSTEM_FOLDER.matcher(path).matches())) {
            return Collections.singletonList(name);
        }
        return Arrays.asList(name, CHECKOUT + "/" + checkout.relativize(file));
    }

    public Path path(String name) {
        int end = name.startsWith("<") ? name.indexOf('>') + 1 : 0;
        Path root = byToken.get(name.substring(0, end));
        return (root == null ? Paths.get(name) : Paths.get(root + name.substring(end))).normalize();
    }

    /** The text, with a token for each root in it. */
    String hide(String text) {
        if (text.indexOf('/') < 0) {
            return text;
        }
        StringBuffer hidden = new StringBuffer();
        Matcher roots = anyRoot.matcher(text);
        while (roots.find()) {
            roots.appendReplacement(hidden, requireNonNull(tokenOfPath.get(roots.group())));
        }
        return roots.appendTail(hidden).toString();
    }

    /** The tokens of the roots that a text names. */
    public List<String> tokensIn(String text) {
        String hidden = hide(text);
        return byToken.keySet().stream().filter(hidden::contains).collect(toList());
    }

    public boolean isInCheckout(Path path) {
        return name(path).startsWith(CHECKOUT);
    }

    public boolean isInJdk(Path path) {
        return name(path).startsWith(JDK);
    }

    public boolean leadsToCheckout(Path path) {
        return checkout.startsWith(path);
    }

    /** True for the JDK's class image, which is no input because the key identifies the JDK. */
    public boolean isJdkImage(String path) {
        return name(path).equals(JDK + "/lib/modules");
    }

    /** True for a release in the local repository, which is downloaded once and never rebuilt. */
    public boolean isRelease(Path archive) {
        return name(archive).startsWith(REPOSITORY) && !archive.toString().contains("SNAPSHOT");
    }
}
