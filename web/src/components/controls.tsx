import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { changeSettings, settings } from "../storage/settings.ts";
import { capitalised } from "../text.ts";
import { LEVELS } from "../wasm/protocol.ts";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps {
  label: string;
  onClick: () => void;
  icon?: IconName;
  look?: "primary" | "icon-only";
  shortcut?: string;
  isOff?: boolean;
}

/** One that is off keeps the focus, so that a keyboard's user does not lose their place. */
export function Button({ label, onClick, icon, look, shortcut, isOff }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${look ?? ""}`}
      title={shortcut ? `${label} (${shortcut})` : look === "icon-only" ? label : undefined}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      aria-disabled={isOff}
      onClick={() => isOff || onClick()}
    >
      {icon && <Icon name={icon} />}
      {look !== "icon-only" && label}
    </button>
  );
}

type FileButtonProps = Omit<ButtonProps, "onClick"> & { onFile: (file: File) => void };

export function FileButton({ onFile, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const file = currentTarget.files?.[0];
    if (file) onFile(file);
    // The same file can then be picked again.
    currentTarget.value = "";
  };
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden onChange={take} />
    </>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: [NoInfer<Value>, string][];
  value: Value;
  onChange: (value: Value) => void;
}

/** Buttons rather than a list or radio buttons, which would take the arrow keys from the game. */
export function Choice<Value extends string | null>({
  label,
  options,
  value,
  onChange,
}: ChoiceProps<Value>) {
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {options.map(([option, name]) => (
          <button
            key={name}
            type="button"
            aria-pressed={option === value}
            onClick={() => onChange(option)}
          >
            {name}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

export function LevelChoice({ onChange }: { onChange?: () => void }) {
  return (
    <Choice
      label="Your level"
      options={[null, ...LEVELS].map((level) => [level, capitalised(level ?? "auto")])}
      value={settings.value.level}
      onChange={(level) => {
        changeSettings({ level });
        onChange?.();
      }}
    />
  );
}

const SIDES = [2, 3, 4, 5, 6, 7, 8];

export function SizePicker({ size, onChange }: { size: string; onChange: (size: string) => void }) {
  const [rows, columns] = size.split("x");
  const list = (label: string, side: string | undefined, resized: (side: string) => string) => (
    <select
      aria-label={label}
      title={label}
      value={side}
      onChange={(event) => onChange(resized(event.currentTarget.value))}
    >
      {SIDES.map((count) => (
        <option key={count} value={count}>
          {count}
        </option>
      ))}
    </select>
  );
  return (
    <span class="size-picker">
      {list("Rows", rows, (side) => `${side}x${columns}`)}×
      {list("Columns", columns, (side) => `${rows}x${side}`)}
    </span>
  );
}

/** The keys of a view, which a phone does not show. */
export const KeyHelp = ({ children }: { children: ComponentChildren }) => (
  <p class="key-help">{children}</p>
);
