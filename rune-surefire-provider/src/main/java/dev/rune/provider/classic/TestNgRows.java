package dev.rune.provider.classic;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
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

    /** Matches rows by their arguments. If no row matches that way, the wanted names are taken as row numbers. */
    @Override
    public Iterator<Object[]> intercept(
            Iterator<Object[]> all, IDataProviderMethod provider, ITestNGMethod method, ITestContext context) {
        Set<String> names = runner.namedRows(method);
        if (names.isEmpty()) {
            return all;
        }
        List<Object[]> rows = new ArrayList<>();
        all.forEachRemaining(rows::add);
        boolean byArguments = rows.stream().map(Arrays::toString).anyMatch(names::contains);
        for (int i = 0; i < rows.size(); i++) {
            if (!names.contains(byArguments ? Arrays.toString(rows.get(i)) : "[" + (i + 1) + "]")) {
                // TestNG skips a null row, and the other rows keep their numbers.
                rows.set(i, null);
            }
        }
        return rows.iterator();
    }
}
