package stack

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"
)

var httpClient = &http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{}}

// Get returns the body of a 200 response.
func Get(url string) ([]byte, error) { return getWith(httpClient, url) }

func getWith(client *http.Client, url string) ([]byte, error) {
	response, err := client.Get(url)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s: %s", url, response.Status, body)
	}
	return body, err
}

// Answers holds when the URL answers 200.
func Answers(url string) Check {
	return func() error {
		_, err := Get(url)
		return err
	}
}

func getJSON(url string, into any) error {
	body, err := Get(url)
	if err != nil {
		return err
	}
	return json.Unmarshal(body, into)
}

// toJSON is also how the stack writes YAML, of which JSON is a subset.
func toJSON(t T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	Must(t, err)
	return string(text)
}
