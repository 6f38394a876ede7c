use pilot2048_core::{Action, InputSink, NoOptions, Registry, Result};

struct DryRun;

impl InputSink for DryRun {
    fn send(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Move(direction) => log::info!("Dry run: would press {direction}"),
            Action::Click(point) => log::info!("Dry run: would click at {}, {}", point.x, point.y),
            other => log::info!("Dry run: would send {other:?}"),
        }
        Ok(())
    }

    fn supports(&self, _: Action) -> bool {
        true
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.inputs.add(
        "DryRun",
        "Logs each key and click instead of sending it.",
        |_: NoOptions, _| Ok(Box::new(DryRun)),
    );
}
