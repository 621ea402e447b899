package chart

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/outrigger/outrigger/test/stack"
)

// project writes a volume's files into a new folder, as the kubelet would. A volume of another kind stays empty.
func (r *Release) project(namespace string, volume corev1.VolumeSource) (dir string) {
	r.t.Helper()
	dir = stack.Dir(r.t, "volume")
	var sources []corev1.VolumeProjection
	switch {
	case volume.Projected != nil:
		sources = volume.Projected.Sources
	case volume.Secret != nil:
		sources = []corev1.VolumeProjection{{Secret: &corev1.SecretProjection{LocalObjectReference: corev1.LocalObjectReference{Name: volume.Secret.SecretName}}}}
	case volume.ConfigMap != nil:
		sources = []corev1.VolumeProjection{{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: volume.ConfigMap.LocalObjectReference, Optional: volume.ConfigMap.Optional}}}
	}
	for _, source := range sources {
		if from := source.ConfigMap; from != nil {
			for name, content := range fetch[corev1.ConfigMap](r, namespace, "configmaps", from.Name, from.Optional != nil && *from.Optional).Data {
				stack.WriteFile(r.t, dir, name, content)
			}
			continue
		}
		data, items := fetch[corev1.Secret](r, namespace, "secrets", source.Secret.Name, false).Data, slices.Clone(source.Secret.Items)
		for key := range data {
			if source.Secret.Items == nil {
				items = append(items, corev1.KeyToPath{Key: key, Path: key})
			}
		}
		for _, item := range items {
			if data[item.Key] == nil {
				r.t.Fatalf("Secret %s has no key %s", source.Secret.Name, item.Key)
			}
			stack.WriteFile(r.t, dir, item.Path, string(data[item.Key]))
		}
	}
	return dir
}

func fetch[T any](r *Release, namespace, resource, name string, optional bool) (object T) {
	r.t.Helper()
	text, err := r.cluster.REST.Get().Namespace(namespace).Resource(resource).Name(name).SetHeader("Accept", "application/json").DoRaw(r.t.Context())
	if optional && apierrors.IsNotFound(err) {
		return object
	}
	stack.Must(r.t, err)
	stack.Must(r.t, json.Unmarshal(text, &object))
	return object
}
