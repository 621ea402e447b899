// Command image packs built programs into Outrigger's container image, with no container engine. `make image` runs it.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/alecthomas/kingpin/v2"
	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"
)

// defaultTag is the chart's.
const defaultTag = "dev"

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
}

// run prints the image's digest.
func run(ctx context.Context, args []string, stdout io.Writer) error {
	var r release
	app := kingpin.New("image", "Packs built programs into a container image, and prints its digest.")
	app.Flag("image.version", "Version of the programs.").Default("dev").StringVar(&r.version)
	app.Flag("image.revision", "Commit of the programs.").StringVar(&r.revision)
	created := app.Flag("image.created", "Time of the image and its files, in Unix seconds.").Int64()
	output := app.Flag("archive", "Write an OCI archive.").PlaceHolder("FILE").String()
	push := app.Flag("push", "Push to this name, with the credentials of `docker login` or `podman login`.").PlaceHolder("REGISTRY/NAME[:TAG]").String()
	insecure := app.Flag("plain-http", "Let the registry answer without TLS.").Bool()
	dirs := app.Arg("dir", "A folder of programs for each architecture.").Required().ExistingDirs()
	if _, err := app.Parse(args); err != nil {
		return err
	}
	r.created = time.Unix(*created, 0).UTC()

	var tag name.Tag
	if *push != "" {
		var err error
		if tag, err = parseTag(*push, *insecure); err != nil {
			return err
		}
	}
	index, err := r.index(*dirs)
	if err != nil {
		return err
	}
	if *output != "" {
		archive, err := r.archive(index)
		if err != nil {
			return err
		}
		if err := os.WriteFile(*output, archive, 0o644); err != nil {
			return err
		}
	}
	if *push != "" {
		if err := remote.WriteIndex(tag, index, remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain)); err != nil {
			return fmt.Errorf("pushing %s: %w", tag.Name(), err)
		}
	}
	digest, err := index.Digest()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(stdout, digest)
	return err
}

// parseTag refuses a name with no registry, which other tools would send to Docker Hub.
func parseTag(text string, insecure bool) (name.Tag, error) {
	options := []name.Option{name.WithDefaultRegistry(""), name.WithDefaultTag(defaultTag)}
	if insecure {
		options = append(options, name.Insecure)
	}
	tag, err := name.NewTag(text, options...)
	if err == nil && tag.RegistryStr() == "" {
		err = fmt.Errorf("%q names no registry, as registry.example.com/outrigger does", text)
	}
	return tag, err
}
