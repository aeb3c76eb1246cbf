package mazegrader.junit;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs JUnit 5 and later. A test's key is its unique id. */
final class Jupiter implements Framework {
    private final Launcher launcher = LauncherFactory.create(LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false).enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new JupiterTestEngine()).build());

    @Override
    public void run(Class<?> testClass, List<String> keys, Run run) throws IOException {
        TestPlan plan = discover(List.of(DiscoverySelectors.selectClass(testClass)));
        if (!keys.isEmpty()) {
            plan = discover(selectors(plan, keys));
        }
        if (plan.containsTests()) {
            launcher.execute(plan, new Listener(run));
        }
    }

    /** Only for tests that are there: one that does not fit the hand-in has been taken out. */
    private static List<DiscoverySelector> selectors(TestPlan plan, List<String> keys) {
        Set<String> methods = new HashSet<>();
        for (TestIdentifier root : plan.getRoots()) {
            for (TestIdentifier each : plan.getDescendants(root)) {
                methods.add(each.getUniqueId());
            }
        }
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (String key : keys) {
            if (methods.contains(key.replaceAll("/\\[[a-z-]+:#\\d+]", ""))) {
                selectors.add(DiscoverySelectors.selectUniqueId(key));
            }
        }
        return selectors;
    }

    /** The settings are the course's, and never the system properties, which a hand-in can set. */
    private TestPlan discover(List<DiscoverySelector> selectors) throws IOException {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .enableImplicitConfigurationParameters(false).selectors(selectors);
        byte[] file = Guest.files("settings").get("junit-platform.properties");
        Properties settings = new Properties();
        if (file != null) {
            settings.load(new ByteArrayInputStream(file));
        }
        settings.putIfAbsent("junit.jupiter.execution.order.random.seed", "0");
        settings.setProperty("junit.jupiter.execution.parallel.enabled", "false");
        settings.setProperty("junit.jupiter.extensions.autodetection.enabled", "false");
        for (String name : settings.stringPropertyNames()) {
            request.configurationParameter(name, settings.getProperty(name));
        }
        return launcher.discover(request.build());
    }

    private record Listener(Run run) implements TestExecutionListener {
        @Override
        public void executionStarted(TestIdentifier node) {
            if (node.isTest()) {
                run.started(node.getUniqueId(), node.getDisplayName());
            } else {
                run.entered(node.getUniqueId());
            }
        }

        @Override
        public void executionFinished(TestIdentifier node, TestExecutionResult result) {
            Throwable error = result.getThrowable().orElse(null);
            if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
                boolean isAborted = result.getStatus() == TestExecutionResult.Status.ABORTED;
                run.finished(node.getUniqueId(), isAborted ? "aborted" : "failed", error);
            } else if (node.isTest()) {
                run.finished(node.getUniqueId(), "passed", null);
            }
            if (!node.isTest()) {
                run.entered(node.getParentId().orElse(""));
            }
        }
    }
}
