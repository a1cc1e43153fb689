package dev.duality.worker;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;

/** Writes messages to a pipe, from any thread. */
final class Wire {
    private final ObjectOutputStream out;

    Wire(OutputStream pipe) throws IOException {
        out = new ObjectOutputStream(new BufferedOutputStream(pipe, 1 << 16));
        out.flush();
    }

    synchronized void send(Serializable message) throws IOException {
        out.writeObject(message);
        // Otherwise both ends would hold on to every object ever sent.
        out.reset();
        out.flush();
    }

    static ObjectInputStream reader(InputStream pipe) throws IOException {
        ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(pipe, 1 << 16));
        in.setObjectInputFilter(ObjectInputFilter.Config.createFilter("dev.duality.**;java.util.*;java.lang.*;!*"));
        return in;
    }
}
