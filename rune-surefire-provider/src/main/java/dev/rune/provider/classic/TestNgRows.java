package dev.rune.provider.classic;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.testng.IDataProviderInterceptor;
import org.testng.IDataProviderMethod;
import org.testng.ITestContext;
import org.testng.ITestNGMethod;

/** Filters a data provider's rows down to those that a batch names. The names are known only once the provider has run. */
public final class TestNgRows implements IDataProviderInterceptor {
    private final TestNgRunner runner = requireNonNull(TestNgRunner.current);

    /** Matches rows by their arguments. A name that is no row's arguments is taken as a row's number. */
    @Override
    public Iterator<Object[]> intercept(
            Iterator<Object[]> all, IDataProviderMethod provider, ITestNGMethod method, ITestContext context) {
        Set<String> names = runner.namedRows(method);
        Set<String> leftOut = runner.namedRows(method, runner.batch.done);
        if (names.isEmpty() && leftOut.isEmpty()) {
            return all;
        }
        List<Object[]> rows = new ArrayList<>();
        all.forEachRemaining(rows::add);
        List<String> arguments = rows.stream().map(Arrays::toString).collect(toList());
        Set<String> known = new HashSet<>(arguments);
        for (int i = 0; i < rows.size(); i++) {
            String number = "[" + (i + 1) + "]";
            List<String> own =
                    known.contains(number) ? singletonList(arguments.get(i)) : Arrays.asList(arguments.get(i), number);
            if ((!names.isEmpty() && Collections.disjoint(names, own)) || !Collections.disjoint(leftOut, own)) {
                // TestNG skips a null row, and the other rows keep their numbers.
                rows.set(i, null);
            }
        }
        return rows.iterator();
    }
}
