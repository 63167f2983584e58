package sweepbench;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells of the resources that come from the user's own folders, and not from our copies. sweepbench
 * compares them between processes, so that a result never mixes two versions of one.
 */
final class ResourceLoader extends URLClassLoader {
    private static final String LIVE_FOLDERS = System.getProperty("sweepbench.liveFolders");

    private final Set<String> told = ConcurrentHashMap.newKeySet();
    private final Pipes pipes;

    private ResourceLoader(Pipes pipes) throws IOException {
        super(new URL[0], getPlatformClassLoader());
        this.pipes = pipes;
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            addURL(new File(entry).toURI().toURL());
        }
    }

    /** Becomes the thread's class loader, if the classpath has any such folder. */
    static void install(Pipes pipes) throws IOException {
        if (LIVE_FOLDERS != null) {
            Thread.currentThread().setContextClassLoader(new ResourceLoader(pipes));
        }
    }

    @Override
    public URL findResource(String name) {
        URL url = super.findResource(name);
        note(name, url);
        return url;
    }

    @Override
    public Enumeration<URL> findResources(String name) throws IOException {
        List<URL> urls = Collections.list(super.findResources(name));
        urls.forEach(url -> note(name, url));
        return Collections.enumeration(urls);
    }

    private void note(String name, URL url) {
        if (url == null || !url.getProtocol().equals("file")) {
            return;
        }
        Path path = Path.of(URI.create(url.toString()));
        for (String folder : LIVE_FOLDERS.split(File.pathSeparator)) {
            if (path.equals(Path.of(folder, name)) && told.add(name)) {
                tell(name, path);
            }
        }
    }

    /** At once, so that sweepbench sees the version that is read. */
    private void tell(String name, Path path) {
        StringBuilder json = new StringBuilder("{\"type\":\"loaded\",\"files\":{");
        Json.quote(name, json);
        Json.quote(path.toString(), json.append(':'));
        try {
            pipes.send(json.append("}}"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
