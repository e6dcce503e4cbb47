import { useRef } from "preact/hooks";
import {
  choose,
  create,
  fileName,
  files,
  isReadOnly,
  isUnsaved,
  remove,
  rename,
  starters,
  work,
} from "../state/files";
import { notice } from "../state/notices";
import { openFile, save } from "../state/transfer";

function askName(): void {
  const name = prompt("A new name for this file:", fileName.value);
  if (name) rename(name);
}

/** Says what there is to know about the file in the editor. */
export function FileNotes() {
  const [name, program] = [fileName.value, work.value.name];
  return (
    <>
      {name !== program && (
        <p class="aside">
          <span>Run, Check and Play still use {program}.</span>
          <button type="button" onClick={() => choose(program)}>
            Back to it
          </button>
        </p>
      )}
      <p class={`file-state ${isUnsaved(name) ? "unsaved" : ""}`}>
        {isReadOnly(name) && "Your teacher's file, which is always loaded. It is only for reading."}
        {isUnsaved(name) && "Not saved to disk, and browsers can lose work."}
      </p>
    </>
  );
}

export function FileBar() {
  const picker = useRef<HTMLInputElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const isByMouse = useRef(false);
  const name = fileName.value;
  const removal = Object.hasOwn(starters, name) ? "Reset" : "Delete";
  const actions = {
    New: create,
    "Rename…": askName,
    [`${removal}…`]: () => confirm(`${removal} ${name}? Your work in it will be lost.`) && remove(),
  };
  return (
    <div class="bar">
      <select
        class="file-name"
        aria-label="File"
        value={name}
        onPointerDown={({ pointerType }) => {
          isByMouse.current = pointerType === "mouse";
        }}
        onKeyDown={() => {
          isByMouse.current = false;
        }}
        onChange={({ currentTarget }) => {
          choose(currentTarget.value);
          // A click in the editor would move the cursor. Keys must stay free to go down the list.
          if (isByMouse.current)
            document.querySelector<HTMLElement>(".editor .cm-content")?.focus();
        }}
      >
        {Object.keys(files.value).map((each) => (
          <option key={each} value={each}>
            {isUnsaved(each) && each !== name ? `${each} (not saved)` : each}
          </option>
        ))}
      </select>
      <button type="button" class="quiet" onClick={() => picker.current?.click()}>
        Open
      </button>
      <button type="button" class="quiet" onClick={save}>
        Save
      </button>
      <button type="button" class="quiet" popovertarget="file-menu">
        More
      </button>
      <div id="file-menu" class="menu" popover="auto" ref={menu}>
        {Object.entries(actions).map(([title, action]) => (
          <button
            key={title}
            type="button"
            class="quiet"
            onClick={() => {
              menu.current?.hidePopover();
              action();
            }}
          >
            {title}
          </button>
        ))}
      </div>
      <input
        type="file"
        hidden
        multiple
        ref={picker}
        onChange={async ({ currentTarget }) => {
          const picked = [...(currentTarget.files ?? [])];
          currentTarget.value = "";
          notice.value = "";
          for (const file of picked) await openFile(file);
        }}
      />
    </div>
  );
}
