package dev.rune.trace;

import java.util.Arrays;
import java.util.List;

/**
 * The methods that report to the tracer, each given as the start of its name and descriptor. A question mark means that
 * not every JDK has the method. Each is the narrowest place that all accesses of its kind go through.
 */
enum Hook {
    FILE_PROBE("java/io/File", "exists( isDirectory( isFile( canRead( canWrite( canExecute("),
    FILE_TIME("java/io/File", "lastModified("),
    FILE_LINK("java/io/File", "getCanonicalPath("),
    FILE_TOUCH("java/io/File", "setLastModified( setReadOnly( setReadable(ZZ setWritable(ZZ setExecutable(ZZ"),
    FILE_SIZE("java/io/File", "length("),
    FILE_LIST("java/io/File", "normalizedList("),
    FILE_CREATE("java/io/File", "createNewFile("),
    FILE_MKDIR("java/io/File", "mkdir("),
    FILE_MKDIRS("java/io/File", "mkdirs("),
    PATH_ENSURE("java/nio/file/Files", "createDirectories("),
    FILE_DELETE("java/io/File", "delete("),
    FILE_RENAME("java/io/File", "renameTo("),
    TEMP_FILE_CREATED("java/io/File", "createTempFile(Ljava/lang/String;Ljava/lang/String;Ljava/io/File;"),
    STREAM_READ("java/io/FileInputStream", "open("),
    STREAM_WRITE("java/io/FileOutputStream", "open("),
    RANDOM_ACCESS("java/io/RandomAccessFile", "open("),
    ZIP_ENTRY("java/util/zip/ZipFile", "getInputStream("),
    ZIP_COMMENT("java/util/zip/ZipFile", "getComment("),
    ZIP_ENTRY_DETAIL(
            "java/util/zip/ZipEntry",
            "getTime( getTimeLocal( getLastModifiedTime( getLastAccessTime( getCreationTime( getComment( getExtra("
                    + " getMethod( getCompressedSize("),
    PATH_OPEN(Owners.SYSTEM_CALLS, "open( openat("),
    PATH_PROBE(Owners.SYSTEM_CALLS, "stat( ?stat2( lstat( fstatat( access( ?exists("),
    PATH_LINK(Owners.SYSTEM_CALLS, "readlink( realpath("),
    PATH_LIST(Owners.SYSTEM_CALLS, "opendir("),
    PATH_CREATE(Owners.SYSTEM_CALLS, "mkdir( mknod("),
    PATH_DELETE(Owners.SYSTEM_CALLS, "unlink( unlinkat( rmdir("),
    PATH_RENAME(Owners.SYSTEM_CALLS, "rename( renameat("),
    HARD_LINK(Owners.SYSTEM_CALLS, "link("),
    SYMBOLIC_LINK(Owners.SYSTEM_CALLS, "symlink("),
    ATTRIBUTE_SIZE("sun/nio/fs/UnixFileAttributes", "size("),
    ATTRIBUTE(
            "sun/nio/fs/UnixFileAttributes",
            "lastModifiedTime( lastAccessTime( creationTime( ctime( permissions( mode( owner( uid( group( gid( fileKey("
                    + " ino( dev( nlink("),
    SAME_FILE("sun/nio/fs/UnixFileSystemProvider", "isSameFile("),
    EXTENDED_ATTRIBUTE("sun/nio/fs/UnixUserDefinedFileAttributeView", "list( size( read( write( delete("),
    PATH_TIMES(Owners.VIEWS + "Basic", "setTimes("),
    PATH_OWNERSHIP(Owners.VIEWS + "Posix", "setMode( setOwners("),

    /** System.currentTimeMillis is native, so its callers in the JDK are hooked. {@link CallSites} finds the others. */
    ZONED_CLOCK("java/time/Clock$SystemClock", "instant( millis("),
    CLOCK("java/time/Clock", "currentInstant("),
    INSTANT_SOURCE("java/time/Clock$SystemInstantSource", "millis("),
    NEW_DATE("java/util/Date", "<init>()"),
    CALENDAR("java/util/Calendar", "createCalendar("),
    NEW_CALENDAR("java/util/GregorianCalendar", "<init>(Ljava/util/TimeZone;Ljava/util/Locale;)"),
    COOKIE("java/net/HttpCookie", "hasExpired("),

    VARIABLE(Owners.ENVIRONMENT + "Environment", "get( containsKey("),
    VARIABLE_NAME(Owners.ENVIRONMENT + "KeySet", "contains("),
    ALL_VARIABLES(Owners.ENVIRONMENT + "Environment", "size( containsValue("),
    ALL_VARIABLE_ENTRIES(Owners.ENVIRONMENT + "EntrySet", "iterator( size( contains( equals( hashCode("),
    ALL_VARIABLE_NAMES(Owners.ENVIRONMENT + "KeySet", "iterator( size("),
    ALL_VARIABLE_VALUES(Owners.ENVIRONMENT + "Values", "iterator( size( contains("),
    PROPERTY(
            "java/util/Properties",
            "getProperty( get( getOrDefault( containsKey( put( putIfAbsent( remove( replace( compute merge("),
    ALL_PROPERTIES(
            "java/util/Properties",
            "keys( elements( keySet( values( entrySet( forEach( clone( toString( size( contains( containsValue("
                    + " equals( hashCode( replaceAll("),
    PROPERTIES_COPIED("java/util/Properties", "putAll("),
    /** Spring Boot copies the whole environment, so look-ups in its copy are hooked. */
    SPRING_SETTING(
            "org/springframework/boot/context/properties/source/SpringIterableConfigurationPropertySource",
            "getConfigurationProperty( containsDescendantOf("),
    /** Log4j also works on a copy of the settings. */
    LOG4J_SETTING(
            "org/apache/logging/log4j/util/PropertiesUtil", "?getStringProperty(Ljava/lang/String; ?hasProperty("),

    PROCESS("java/lang/ProcessImpl", "start("),
    CONNECT("sun/nio/ch/Net", "connect(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;"),
    LEGACY_CONNECT("java/net/AbstractPlainSocketImpl", "doConnect("),
    UNIX_CONNECT("sun/nio/ch/UnixDomainSockets", "connect("),
    DATAGRAM("java/net/DatagramSocket", "send("),
    CHANNEL_DATAGRAM("sun/nio/ch/DatagramChannelImpl", "send(Ljava/nio/ByteBuffer;"),
    PING("java/net/InetAddress", "isReachable("),
    LOOK_UP("java/net/InetAddress", "getAllByName0("),
    SOCKET_BOUND("java/net/ServerSocket", "bind("),
    CHANNEL_BOUND("sun/nio/ch/ServerSocketChannelImpl", "bind("),
    ASYNCHRONOUS_CHANNEL_BOUND("sun/nio/ch/AsynchronousServerSocketChannelImpl", "bind("),
    NATIVE_LIBRARY("java/lang/Runtime", "load0( loadLibrary0("),
    JNA_LIBRARY("com/sun/jna/NativeLibrary", "getInstance(Ljava/lang/String;Ljava/util/Map;"),
    FOREIGN_CALL("java/lang/foreign/Linker", "nativeLinker("),
    INCUBATING_FOREIGN_CALL("jdk/incubator/foreign/CLinker", "getInstance("),

    SHUTDOWN_HOOKS_ENDED("java/lang/Shutdown", "runHooks(");

    final String owner;
    private final String methods;

    Hook(String owner, String methods) {
        this.owner = owner;
        this.methods = methods;
    }

    List<String> methods() {
        return Arrays.asList(methods.split(" ", -1));
    }

    /** True if the hook fires as its method returns, with the receiver or else the result. */
    boolean firesAtReturn() {
        return this == TEMP_FILE_CREATED
                || this == NEW_DATE
                || this == NEW_CALENDAR
                || this == SOCKET_BOUND
                || this == CHANNEL_BOUND
                || this == ASYNCHRONOUS_CHANNEL_BOUND
                || this == SHUTDOWN_HOOKS_ENDED;
    }

    /** Classes that several hooks are in. */
    static final class Owners {
        static final String SYSTEM_CALLS = "sun/nio/fs/UnixNativeDispatcher";
        static final String VIEWS = "sun/nio/fs/UnixFileAttributeViews$";
        static final String ENVIRONMENT = "java/lang/ProcessEnvironment$String";
    }
}
