package dev.rune.scan;

import static java.util.Collections.emptyList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** An annotation as a class file has it. */
public final class Annotation {
    public final String type;
    private final Map<String, List<String>> values = new HashMap<>();

    Annotation(String descriptor) {
        type = Type.getType(descriptor).getClassName();
    }

    /** Returns an element's values, with constants as text and classes by name. Default values are not included. */
    public List<String> values(String element) {
        return values.getOrDefault(element, emptyList());
    }

    AnnotationVisitor reader(@Nullable String array) {
        return new AnnotationVisitor(Opcodes.ASM9) {
            @Override
            public void visit(String element, Object value) {
                values.computeIfAbsent(array == null ? element : array, first -> new ArrayList<>())
                        .add(value instanceof Type ? ((Type) value).getClassName() : value.toString());
            }

            @Override
            public AnnotationVisitor visitArray(String element) {
                return reader(element);
            }
        };
    }
}
