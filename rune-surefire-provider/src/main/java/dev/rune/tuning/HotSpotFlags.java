package dev.rune.tuning;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Sets integer flags of the running HotSpot JVM. It finds them in the tables that HotSpot exports for debuggers, since
 * the management API changes none of the compilers' flags, and the command line refuses the value that Rune needs.
 *
 * <p>No package is opened for this, so tests are refused the same reflection as under stock Maven.
 */
final class HotSpotFlags {
    /** The flags are 64 bits wide up to this JDK. A later one may have narrowed them, and a write would spill over. */
    private static final int LAST_CHECKED_JDK = 25;

    private static final int JDK =
            Integer.parseInt(System.getProperty("java.specification.version").replace("1.", ""));

    private final MethodHandle setOverride;
    private final Object unsafe;
    private final Method getLong;
    private final Method getByte;
    private final Method putLong;
    private final Map<String, Long> addresses = new HashMap<>();

    /** Finds the flags, and changes nothing. Throws if this JVM is not as expected, or lacks one of them. */
    HotSpotFlags(Set<String> names) throws ReflectiveOperationException {
        if (JDK > LAST_CHECKED_JDK || !"64".equals(System.getProperty("sun.arch.data.model"))) {
            throw new NoSuchFieldException("64-bit flags");
        }
        setOverride = trustedLookup().findSetter(AccessibleObject.class, "override", boolean.class);
        Class<?> type = Class.forName(JDK == 8 ? "sun.misc.Unsafe" : "jdk.internal.misc.Unsafe");
        unsafe = opened(type.getDeclaredField("theUnsafe")).get(null);
        getLong = opened(type.getMethod("getLong", long.class));
        getByte = opened(type.getMethod("getByte", long.class));
        putLong = opened(type.getMethod("putLong", long.class, long.class));
        findAddresses(names);
        if (!addresses.keySet().equals(names)) {
            throw new NoSuchFieldException(names.toString());
        }
    }

    long get(String name) throws ReflectiveOperationException {
        return read(requireNonNull(addresses.get(name)));
    }

    void set(String name, long value) throws ReflectiveOperationException {
        putLong.invoke(unsafe, requireNonNull(addresses.get(name)), value);
    }

    private void findAddresses(Set<String> names) throws ReflectiveOperationException {
        String flagType = JDK < 11 ? "Flag" : "JVMFlag";
        Map<String, Long> fields = new HashMap<>();
        long fieldName = exported("gHotSpotVMStructEntryFieldNameOffset");
        for (long entry : entries("gHotSpotVMStruct", flagType)) {
            fields.put(text(read(entry + fieldName)), entry);
        }
        List<Long> types = entries("gHotSpotVMType", flagType);
        if (types.size() != 1 || !fields.keySet().containsAll(Arrays.asList("flags", "numFlags", "_name", "_addr"))) {
            throw new NoSuchFieldException(flagType);
        }
        long size = read(types.get(0) + exported("gHotSpotVMTypeEntrySizeOffset"));
        long staticAddress = exported("gHotSpotVMStructEntryAddressOffset");
        long offset = exported("gHotSpotVMStructEntryOffsetOffset");
        long first = read(read(requireNonNull(fields.get("flags")) + staticAddress));
        // The last entry only marks the end.
        long count = read(read(requireNonNull(fields.get("numFlags")) + staticAddress)) - 1;
        long name = read(requireNonNull(fields.get("_name")) + offset);
        long address = read(requireNonNull(fields.get("_addr")) + offset);
        for (long flag = first; flag < first + count * size && addresses.size() < names.size(); flag += size) {
            long text = read(flag + name);
            if (startsWith(text, "Tier") && names.contains(text(text))) {
                addresses.put(text(text), read(flag + address));
            }
        }
    }

    /** The addresses of a table's entries that are about one C++ type. */
    private List<Long> entries(String table, String type) throws ReflectiveOperationException {
        long stride = exported(table + "EntryArrayStride");
        long typeName = exported(table + "EntryTypeNameOffset");
        List<Long> found = new ArrayList<>();
        String whole = type + '\0';
        // Remember the last name that did not match: neighbours often share it, and reads are slow at start-up.
        long other = 0;
        for (long entry = exported(table + "s"), name; (name = read(entry + typeName)) != 0; entry += stride) {
            if (name != other && startsWith(name, whole)) {
                found.add(entry);
            } else {
                other = name;
            }
        }
        return found;
    }

    private long exported(String symbol) throws ReflectiveOperationException {
        Object address;
        if (JDK < 17) {
            address = opened(ClassLoader.class.getDeclaredMethod("findNative", ClassLoader.class, String.class))
                    .invoke(null, null, symbol);
        } else {
            Object libraries = opened(
                            Class.forName("jdk.internal.loader.BootLoader").getMethod("getNativeLibraries"))
                    .invoke(null);
            address = opened(libraries.getClass().getDeclaredMethod("find", String.class))
                    .invoke(libraries, symbol);
        }
        if ((Long) address == 0) {
            throw new NoSuchFieldException(symbol);
        }
        return read((Long) address);
    }

    private long read(long address) throws ReflectiveOperationException {
        return (Long) getLong.invoke(unsafe, address);
    }

    private boolean startsWith(long text, String prefix) throws ReflectiveOperationException {
        for (int i = 0; i < prefix.length(); i++) {
            if ((Byte) getByte.invoke(unsafe, text + i) != prefix.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private String text(long address) throws ReflectiveOperationException {
        StringBuilder text = new StringBuilder();
        for (byte next; (next = (Byte) getByte.invoke(unsafe, address + text.length())) != 0; ) {
            text.append((char) next);
        }
        return text.toString();
    }

    private <T extends AccessibleObject> T opened(T member) throws InvocationTargetException {
        try {
            setOverride.invokeExact((AccessibleObject) member, true);
            return member;
        } catch (Throwable e) {
            throw new InvocationTargetException(e);
        }
    }

    /** Creates a Lookup with full rights, through the factory that lets serialization call any constructor. */
    private static MethodHandles.Lookup trustedLookup() throws ReflectiveOperationException {
        Class<MethodHandles.Lookup> lookup = MethodHandles.Lookup.class;
        boolean old = JDK < 14;
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        Constructor<?> constructor =
                (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                        .invoke(
                                factory.getMethod("getReflectionFactory").invoke(null),
                                lookup,
                                old
                                        ? lookup.getDeclaredConstructor(Class.class, int.class)
                                        : lookup.getDeclaredConstructor(Class.class, Class.class, int.class));
        if (JDK == 8) {
            constructor.setAccessible(true);
        }
        return lookup.cast(
                old ? constructor.newInstance(Object.class, -1) : constructor.newInstance(Object.class, null, -1));
    }
}
