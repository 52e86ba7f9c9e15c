package suite

import (
	"fmt"

	"github.com/repaird/repaird/internal/project"
	"github.com/repaird/repaird/protocol"
)

// ClassesIn returns the test classes of a station's copy, in which a patch may
// have added or removed some. Those that the rig knows are the rig's own.
func (r *Rig) ClassesIn(station *Station) (classes []*Class, err error) {
	for _, m := range r.Project.Modules {
		for i := range m.Executions {
			found, err := r.classesOf(&m.Executions[i], station.Sandbox.Map(m.Test.Classes))
			if err != nil {
				return nil, err
			}
			classes = append(classes, found...)
		}
	}
	return classes, nil
}

func (r *Rig) classesOf(model *protocol.Execution, folder string) (classes []*Class, err error) {
	var execution *Execution
	known := map[string]*Class{}
	for _, class := range r.Classes {
		if class.Execution.Execution == model {
			execution, known[class.Class] = class.Execution, class
		}
	}
	units, err := project.TestUnits(folder, model)
	if execution == nil && len(units) > 0 && !model.OnRequest && model.Framework != "" {
		return nil, fmt.Errorf("%w: %s is the first test of its module", ErrUnsupported, units[0].Class)
	}
	for _, unit := range units {
		if class := known[unit.Class]; class != nil {
			classes = append(classes, class)
		} else if execution != nil && !model.OnRequest {
			classes = append(classes, &Class{Unit: unit, Execution: execution})
		}
	}
	return classes, err
}

// Writable returns the folders in which a candidate that runs in the station may write.
func (s *Station) Writable() []string { return s.rig.writable(s.Sandbox) }
