package stack

import (
	"fmt"
	"math/rand/v2"
	"net"
)

// The kernel gives outgoing connections ports from 32768 up, so these stay free while a server restarts.
const firstPort, ports = 20000, 12000

// FreeAddress returns "127.0.0.1:PORT", which no other test, in any process, gets until this one ends.
func FreeAddress(t T) string {
	t.Helper()
	for range 1000 {
		address := fmt.Sprintf("127.0.0.1:%d", firstPort+rand.IntN(ports))
		// An abstract socket is a lock that leaves nothing behind.
		claim, err := net.Listen("unix", "@outrigger-test-"+address)
		if err != nil {
			continue
		}
		if listener, err := net.Listen("tcp", address); err == nil {
			listener.Close()
			t.Cleanup(func() { claim.Close() })
			return address
		}
		claim.Close()
	}
	t.Fatalf("found no free port")
	return ""
}
