/** What a program can use, as TypeScript. Each tool's declaration adds a method to `Tools`. */
export const RUNTIME_DECLARATION = `interface ToolReply<T=any>{data:T/*null if none*/;text:string;attachments:AttachmentRef[];truncated:boolean}
interface AttachmentRef{artifactId:string;mimeType:string;name?:string;bytes:number}
/**A failed call throws this*/
interface ToolError extends Error{kind:string;tool?:string;callId?:string;outcome?:"not_started"|"completed"|"unknown";result?:any}
type PageOptions={group?:string;limit?:number;cursor?:string};
type ToolInfo={name:string;description:string;group?:string};
type ToolPage=Promise<{tools:ToolInfo[];nextCursor?:string}>;
interface Tools{}
declare const tools:Tools,input:any,
catalog:{list(o?:PageOptions):ToolPage;search(query:string,o?:PageOptions):ToolPage;describe(name:string):Promise<ToolInfo&{declaration:string;inputSchema:any;outputSchema?:any}>},
emit:{(value:unknown):void;image(ref:AttachmentRef|string,o?:{detail?:"original"}):void;artifact(ref:AttachmentRef|string):void},
console:{log(...values:unknown[]):void},
sleep:(ms:number)=>Promise<void>;`;
