package onnx

import (
	"context"
	"errors"

	ort "github.com/yalue/onnxruntime_go"
)

// smallGraph is the size in bytes below which one thread runs a graph. More
// would gain little on such short products, and the test JVMs need the cores.
const smallGraph = 16 << 20

// NewSession prepares a graph. Load must have succeeded.
func NewSession(graph []byte, inputs, outputs []string, cuda bool) (*ort.DynamicAdvancedSession, error) {
	options, err := newOptions(len(graph) < smallGraph, cuda)
	if err != nil {
		return nil, err
	}
	defer func() { _ = options.Destroy() }()
	return ort.NewDynamicAdvancedSessionWithONNXData(graph, inputs, outputs, options)
}

// OpenSession is NewSession for a large graph, whose weights may be in files beside it.
func OpenSession(path string, inputs, outputs []string, cuda bool) (*ort.DynamicAdvancedSession, error) {
	options, err := newOptions(false, cuda)
	if err != nil {
		return nil, err
	}
	defer func() { _ = options.Destroy() }()
	return ort.NewDynamicAdvancedSession(path, inputs, outputs, options)
}

// Signature returns what the graph in a file takes and gives.
func Signature(path string) (inputs, outputs []ort.InputOutputInfo, err error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = options.Destroy() }()
	// The runtime answers only from a session, and this one will never run.
	err = errors.Join(options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelDisableAll), options.AddSessionConfigEntry("session.disable_prepacking", "1"))
	if err != nil {
		return nil, nil, err
	}
	return ort.GetInputOutputInfoWithOptions(path, options)
}

func newOptions(small, cuda bool) (*ort.SessionOptions, error) {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return nil, err
	}
	// Shapes differ from call to call, so a recorded memory pattern is never used again.
	err = errors.Join(options.SetMemPattern(false), options.AddSessionConfigEntry("session.intra_op.allow_spinning", "0"))
	if small {
		err = errors.Join(err, options.SetIntraOpNumThreads(1))
	}
	if cuda {
		err = errors.Join(err, addCUDA(options))
	}
	if err != nil {
		_ = options.Destroy()
		return nil, err
	}
	return options, nil
}

func addCUDA(options *ort.SessionOptions) error {
	provider, err := ort.NewCUDAProviderOptions()
	if err != nil {
		return err
	}
	defer func() { _ = provider.Destroy() }()
	return options.AppendExecutionProviderCUDA(provider)
}

// Ids is a tensor of integers in Go's memory.
type Ids struct {
	Shape ort.Shape
	Data  []int64
}

// Zeros returns a tensor of that shape.
func Zeros(shape ...int) Ids {
	var t Ids
	for _, size := range shape {
		t.Shape = append(t.Shape, int64(size))
	}
	t.Data = make([]int64, t.Shape.FlattenedSize())
	return t
}

// Set fills the nth run of the last axis.
func (t Ids) Set(n int, values []int32) {
	for i, value := range values {
		t.Data[n*len(values)+i] = int64(value)
	}
}

// Run gives a session the ids and then the values, and returns its outputs,
// which the caller frees.
func Run(session *ort.DynamicAdvancedSession, ids []Ids, values []ort.Value, outputs int) ([]ort.Value, error) {
	var inputs []ort.Value
	defer func() { Free(inputs) }()
	for _, t := range ids {
		tensor, err := ort.NewTensor(t.Shape, t.Data)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, tensor)
	}
	results := make([]ort.Value, outputs)
	if err := session.Run(append(inputs, values...), results); err != nil {
		return nil, err
	}
	return results, nil
}

// RunInto fills outputs that the caller has made. It stops within one operator of the end of ctx.
func RunInto(ctx context.Context, session *ort.DynamicAdvancedSession, inputs, outputs []ort.Value) error {
	options, err := ort.NewRunOptions()
	if err != nil {
		return err
	}
	defer func() { _ = options.Destroy() }()
	stopped := make(chan error, 1)
	spare := context.AfterFunc(ctx, func() { stopped <- options.Terminate() })
	err = session.RunWithOptions(inputs, outputs, options)
	if !spare() {
		<-stopped // The options must outlive that call.
		return ctx.Err()
	}
	return err
}

// Free releases the values that are not nil.
func Free(values []ort.Value) {
	for _, value := range values {
		if value != nil {
			_ = value.Destroy()
		}
	}
}
