package statusobject

import (
	"context"
	"encoding/json"

	etcdv1alpha1 "github.com/openshift/api/etcd/v1alpha1"
	"k8s.io/client-go/rest"
)

// exchange sends body, if any, and decodes the answer. It goes by raw JSON because no Go type is registered for v1.
func exchange(ctx context.Context, request *rest.Request, body *etcdv1alpha1.PacemakerCluster) (*etcdv1alpha1.PacemakerCluster, error) {
	if body != nil {
		encoded, err := encode(body)
		if err != nil {
			return nil, err
		}
		request = request.SetHeader("Content-Type", "application/json").Body(encoded)
	}
	result := request.Do(ctx)
	if err := result.Error(); err != nil {
		return nil, err
	}
	answer, _ := result.Raw() // its error is the one checked above
	object := &etcdv1alpha1.PacemakerCluster{}
	return object, json.Unmarshal(answer, object)
}

// encode writes a node's fencing agents even if it has none. v1 requires the empty list, which v1alpha1's Go type leaves out.
func encode(object *etcdv1alpha1.PacemakerCluster) ([]byte, error) {
	if object.Status.Nodes == nil {
		return json.Marshal(object)
	}
	type node struct {
		nodeStatus
		FencingAgents []agentStatus `json:"fencingAgents"`
	}
	type status struct {
		clusterStatus
		Nodes []node `json:"nodes"`
	}
	nodes := []node{}
	for _, n := range *object.Status.Nodes {
		nodes = append(nodes, node{n, append([]agentStatus{}, n.FencingAgents...)})
	}
	return json.Marshal(struct {
		*etcdv1alpha1.PacemakerCluster
		Status status `json:"status"`
	}{object, status{object.Status, nodes}})
}
