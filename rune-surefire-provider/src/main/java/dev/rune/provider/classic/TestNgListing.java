package dev.rune.provider.classic;

import java.util.ArrayList;
import java.util.List;
import org.testng.IConfigurable;
import org.testng.IConfigureCallBack;
import org.testng.IHookCallBack;
import org.testng.IHookable;
import org.testng.IMethodInstance;
import org.testng.IMethodInterceptor;
import org.testng.ITestContext;
import org.testng.ITestResult;

/** Keeps TestNG from calling any test or configuration method, while {@link TestNgListener} hears what it plans. */
public final class TestNgListing implements IMethodInterceptor, IConfigurable, IHookable {
    @Override
    public List<IMethodInstance> intercept(List<IMethodInstance> offered, ITestContext context) {
        return new ArrayList<>();
    }

    @Override
    public void run(IConfigureCallBack configuration, ITestResult result) {
        result.setStatus(ITestResult.SUCCESS);
    }

    /** Skips a test's body. An old TestNG runs methods with dependencies without asking the interceptor. */
    @Override
    public void run(IHookCallBack test, ITestResult result) {
        result.setStatus(ITestResult.SUCCESS);
    }
}
