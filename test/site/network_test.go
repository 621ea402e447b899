package site

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/outrigger/outrigger/test/chart"
	"github.com/outrigger/outrigger/test/stack"
)

// The tests' own address, as in guest/etc/hosts, and that of the Service "kubernetes".
const (
	gateway    = "192.0.2.1"
	apiService = "10.96.0.1:443"
)

// network is all that the guests can reach: each other, and the tests.
const network = `link set lo up
link add site type bridge
address add 192.0.2.1/24 dev site
address add 10.96.0.1/32 dev site
link set site up
tuntap add master-0 mode tap
tuntap add master-1 mode tap
link set master-0 master site up
link set master-1 master site up
route add 10.244.0.0/24 via 192.0.2.10
route add 10.244.1.0/24 via 192.0.2.11
`

const isolatedVariable = "OUTRIGGER_SITE_ISOLATED"

// TestMain runs the tests in a second process, whose network namespace is new and ends with it.
func TestMain(m *testing.M) {
	flag.Parse()
	var err error
	if os.Getenv(isolatedVariable) == "" {
		err = runIsolated()
	} else if err = makeNetwork(); err == nil {
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func runIsolated() error {
	if out, err := exec.Command("go", "mod", "download", chart.OperatorModule).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	tests := exec.Command("/proc/self/exe", os.Args[1:]...)
	tests.Env = append(os.Environ(), isolatedVariable+"=yes", "GOPROXY=off", "CGO_ENABLED=0", "PATH="+os.Getenv("PATH")+":/usr/sbin:/sbin")
	tests.Stdout, tests.Stderr = os.Stdout, os.Stderr
	tests.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	// Ctrl-C reaches both processes, and is for the second to act on.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	runtime.LockOSThread()
	return tests.Run()
}

func makeNetwork() error {
	if addresses, err := net.InterfaceAddrs(); err != nil || len(addresses) > 0 {
		return errors.Join(err, errors.New("this network namespace is in use; unset "+isolatedVariable))
	}
	ip := exec.Command("ip", "-batch", "-")
	ip.Stdin, ip.Stderr = strings.NewReader(network), os.Stderr
	return ip.Run()
}

func listen(t *testing.T, address string) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", address)
	stack.Must(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener
}

// forward does kube-proxy's work: it joins each connection to the backend of the moment.
func forward(listener net.Listener, backend func() (address string, err error)) {
	join := func(client net.Conn) {
		defer client.Close()
		address, err := backend()
		if err != nil {
			return
		}
		server, err := net.Dial("tcp", address)
		if err != nil {
			return
		}
		go func() {
			defer server.Close()
			_, _ = io.Copy(server, client) // either side sees the end of its connection
		}()
		_, _ = io.Copy(client, server)
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go join(client)
		}
	}()
}
