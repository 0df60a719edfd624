package dev.rune.scan;

import static java.util.stream.Collectors.toList;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The tests that a class declares or inherits, as far as its annotations tell. */
public final class TestMethods {
    private static final Pattern CHOOSES_TESTS = Pattern.compile(
            "org\\.junit\\.runner\\.RunWith|org\\.testng\\.annotations\\.Factory|org\\.junit\\.platform\\.suite\\..*");

    public final Set<String> names = new TreeSet<>();
    public final Set<Framework> frameworks = EnumSet.noneOf(Framework.class);
    private boolean complete = true;
    private boolean ignored;

    public TestMethods(ClassFiles files, String className) {
        List<ClassFile> lineage = files.lineage(className);
        // On a class, TestNG's annotation makes tests of all public methods, also in subclasses.
        List<Annotation> ofClass = files.expand(
                lineage.stream().flatMap(type -> type.annotations.stream()).collect(toList()));
        boolean wholeClass = read(ofClass);
        for (ClassFile type : lineage) {
            type.methods.forEach((method, annotations) -> {
                boolean marked = read(files.expand(annotations));
                if (marked || (wholeClass && !method.startsWith("<"))) {
                    names.add(method);
                }
                // JUnit 3 and Surefire's plain provider find tests by name, without annotations.
                complete &= marked || !(method.equals("suite") || method.startsWith("test"));
            });
            complete &= type.supertypes.stream()
                    .allMatch(
                            name -> name.startsWith("java.") || files.find(name).isPresent());
        }
    }

    /** False if a runner, a suite or a factory may add tests of other names. */
    public boolean isComplete() {
        return complete;
    }

    /** True if TestNG is told to ignore tests, of which it then reports nothing. */
    public boolean isIgnored() {
        return ignored;
    }

    /** Returns true if the annotations mark a test. */
    private boolean read(List<Annotation> annotations) {
        boolean marked = false;
        for (Annotation annotation : annotations) {
            Optional<Framework> framework = Framework.of(annotation);
            framework.ifPresent(frameworks::add);
            marked |= framework.isPresent();
            complete &= !CHOOSES_TESTS.matcher(annotation.type).matches();
            ignored |= annotation.type.equals("org.testng.annotations.Ignore");
        }
        return marked;
    }
}
